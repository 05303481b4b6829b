"""How the API knows its caller: a program by its token, a page by its session."""

from django.contrib.auth.models import User
from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _
from rest_framework import authentication, exceptions
from rest_framework.request import Request

from annotator.accounts.tokens import digest


def person_id(user: User) -> str:
    """A primary key alone could be someone else's after a restore, or in another data folder at this address."""
    return f"{user.pk}:{format_date(user.date_joined, 'Uu')}"


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        try:
            return User.objects.get(tokens__digest=digest(key), is_active=True), None
        except User.DoesNotExist:
            raise exceptions.AuthenticationFailed(_("This token is not valid.")) from None


class PageAuthentication(authentication.SessionAuthentication):
    """All of a browser's tabs share one session, so each page says for whom it was opened."""

    def authenticate(self, request: Request) -> tuple[User, None] | None:
        found = super().authenticate(request)
        opened_by = request.headers.get("X-Itsugoro-Person")
        if found and opened_by and opened_by != person_id(found[0]):
            raise exceptions.AuthenticationFailed(
                _("Someone else has signed in since this page was opened. Sign in again, or reload it.")
            )
        return found
