"""Signing in, one-time links and one's own account."""

from typing import Any

from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from annotator.accounts import links
from annotator.accounts.access import deactivated_in
from annotator.accounts.forms import FirstAdminForm, SignInForm, SignUpForm
from annotator.accounts.models import Link
from annotator.accounts.views import user_of


class SignIn(LoginView):
    form_class = SignInForm
    template_name = "accounts/sign-in.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(has_admin=links.has_admin(), **kwargs)


def _form_for(link: Link, request: HttpRequest) -> SetPasswordForm | SignUpForm | None:
    """None where someone who is signed in has only to accept an invitation."""
    data = request.POST if request.method == "POST" else None
    if link.user:
        return SetPasswordForm(link.user, data)
    if link.corpus is None:
        return FirstAdminForm(data)
    return None if request.user.is_authenticated else SignUpForm(data)


def _why_not_for(link: Link, request: HttpRequest) -> str | None:
    """An invitation is for a newcomer. Only People changes the role of a member, or lets them back in."""
    if link.corpus is None or not request.user.is_authenticated:
        return None
    user = user_of(request)
    member = user.memberships.filter(corpus=link.corpus).first()
    if member and not member.active:
        return deactivated_in(link.corpus)
    if member or user.is_superuser:
        return _(
            "You already belong to this corpus. The link is still unused, for the person you send it to."
        )
    return None


def _is_repeat(link: Link, user: User, request: HttpRequest) -> bool:
    """Whether this comes from the person who used the link, as the second half of a double click does."""
    password = request.POST.get("password1") or request.POST.get("new_password1")
    if not password:
        return link.user is None and request.user == user
    name = user.username if link.user else request.POST.get("username")
    form = SignInForm(request, {"username": name, "password": password})
    return form.is_valid() and form.get_user() == user


def _enter(link: Link, user: User, request: HttpRequest) -> HttpResponse:
    login(request, user)
    return redirect("home", link.corpus.name) if link.corpus else redirect("start")


@login_not_required
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    link, context = links.find_link(secret), {}
    if link and links.works(link):
        form, refusal = _form_for(link, request), _why_not_for(link, request)
        if request.method == "POST" and not refusal and (form is None or form.is_valid()):
            user = form.save(commit=False) if form else user_of(request)
            if links.use(link, user):
                return _enter(link, user, request)
        else:
            context = {"link": link, "form": form, "refusal": refusal}
    link = links.find_link(secret)  # a request beside this one may have used it meanwhile
    if link and link.used_by and _is_repeat(link, link.used_by, request):
        return _enter(link, link.used_by, request)
    return render(request, "accounts/link.html", context, status=200 if context else 410)


def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = PasswordChangeForm(user, request.POST or None)
    form.fields["old_password"].widget.attrs.pop("autofocus")
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        request.session["password_changed"] = True
        return redirect("account")
    changed = request.session.pop("password_changed", False) and not form.is_bound
    context = {"form": form, "tokens": user.tokens.all(), "changed": changed}
    return render(request, "accounts/account.html", context)
