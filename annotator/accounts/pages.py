"""Signing in, one-time links and one's own account."""

from typing import Any

from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.contrib.auth.views import LoginView
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from annotator import db
from annotator.accounts import links
from annotator.accounts.forms import SignInForm, SignUpForm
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
    return None if link.corpus and request.user.is_authenticated else SignUpForm(data)


@login_not_required
def follow_link(request: HttpRequest, secret: str) -> HttpResponse:
    link = links.find_link(secret)
    if link is None:
        return render(request, "accounts/link.html", status=410)
    form = _form_for(link, request)
    if request.method != "POST" or (form and not form.is_valid()):
        return render(request, "accounts/link.html", {"link": link, "form": form})
    user = form.save(commit=False) if form else user_of(request)
    with db.writing():
        if not links.use_up(link):
            return render(request, "accounts/link.html", status=410)
        user.is_superuser |= link.made_by is None
        user.save()
        if link.corpus:
            links.admit(link, user)
        if link.user:
            user.tokens.all().delete()  # a reset must also shut out whoever knew the old password
    login(request, user)
    return redirect("home", link.corpus.name) if link.corpus else redirect("start")


def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = PasswordChangeForm(user, request.POST or None)
    form.fields["old_password"].widget.attrs.pop("autofocus")
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        return redirect(reverse("account") + "?changed")
    return render(request, "accounts/account.html", {"form": form, "tokens": user.tokens.all()})
