"""API tokens. Like links, they are shown once and stored only as digests."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.utils.translation import gettext as _
from rest_framework import authentication, exceptions

from annotator.accounts.models import Token


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def make_token(user: User, name: str) -> tuple[Token, str]:
    secret = new_secret()
    return Token.objects.create(user=user, name=name, digest=digest(secret)), secret


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, None]:
        select = "SELECT u.* FROM auth_user u JOIN accounts_token t ON t.user_id=u.id WHERE t.digest=%s"
        for user in User.objects.raw(f"{select} AND u.is_active", [digest(key)]):
            return user, None
        raise exceptions.AuthenticationFailed(_("This token is not valid."))
