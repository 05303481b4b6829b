"""API tokens. Like links, they are shown once and stored only as digests."""

import hashlib
import secrets

from django.contrib.auth.models import User

from annotator.accounts.models import Token


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def new_secret() -> str:
    return secrets.token_urlsafe(32)


def make_token(user: User, name: str) -> tuple[Token, str]:
    secret = new_secret()
    return Token.objects.create(user=user, name=name, digest=digest(secret)), secret
