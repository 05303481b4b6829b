"""How the API knows its caller: a program by its token, a page by its session."""

from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.models import User
from django.http import HttpRequest
from django.utils.crypto import constant_time_compare
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from annotator.accounts.access import Access, find_access
from annotator.accounts.tokens import digest


def person_id(user: User) -> str:
    """A primary key alone could be someone else's after a restore, or in another data folder at this address."""
    return f"{user.pk}:{format_date(user.date_joined, 'Uu')}"


def _access(request: Request, lookup: str, value: object) -> Access | None:
    """At a corpus's address, the caller's place in it is read along with them, and becomes `request.auth`."""
    corpus_name = getattr(request.parser_context["view"], "corpus_name", None)
    return find_access(lookup, value, corpus_name) if corpus_name and value else None


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate(self, request: Request) -> tuple[User, Access | None] | None:
        self._request = request
        return super().authenticate(request)

    def authenticate_credentials(self, key: str) -> tuple[User, Access | None]:
        if access := _access(self._request, "tokens__digest", digest(key)):
            return access.user, access
        try:
            return User.objects.get(tokens__digest=digest(key), is_active=True), None
        except User.DoesNotExist:
            raise exceptions.AuthenticationFailed(_("This token is not valid.")) from None


class PageAuthentication(authentication.SessionAuthentication):
    """All of a browser's tabs share one session, so each page says for whom it was opened."""

    def _signed_in(self, request: Request) -> tuple[User, Access | None] | None:
        """Anything but a member with an unchanged password is left to Django, which also ends stale sessions."""
        access = _access(request, "pk", request.session.get(SESSION_KEY))
        signed_in_with = request.session.get(HASH_SESSION_KEY, "")
        if access and constant_time_compare(signed_in_with, access.user.get_session_auth_hash()):
            self.enforce_csrf(request)
            return access.user, access
        return super().authenticate(request)

    def authenticate(self, request: Request) -> tuple[User, Access | None] | None:
        found = self._signed_in(request)
        opened_by = request.headers.get("X-Itsugoro-Person")
        if found and opened_by and opened_by != person_id(found[0]):
            raise exceptions.AuthenticationFailed(
                _("Someone else has signed in since this page was opened. Sign in again, or reload it.")
            )
        return found


class SignInRequired(LoginRequiredMiddleware):
    """Django's reads the user even for views that it lets through, such as the API, which knows its own callers."""

    def process_view(self, request: HttpRequest, view_func: Any, *arguments: Any) -> Any:
        if getattr(view_func, "login_required", True):
            return super().process_view(request, view_func, *arguments)
        return None
