"""One-time links: the first admin, invitations and password resets."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator import db
from annotator.accounts import names
from annotator.accounts.access import Access, may_reset
from annotator.accounts.models import Link, Member, Role
from annotator.accounts.tokens import digest, new_secret
from annotator.corpus.models import Corpus
from annotator.errors import RefusedError


def has_admin() -> bool:
    return User.objects.filter(is_superuser=True).exists()


def _make(days: int, **fields: object) -> tuple[Link, str]:
    now, secret = timezone.now(), new_secret()
    Link.objects.filter(expires__lt=now).delete()
    link = Link.objects.create(digest=digest(secret), expires=now + timedelta(days), **fields)
    return link, reverse("link", args=[secret])


def first_admin_link() -> str:
    return _make(1)[1]


def invite(access: Access, role: Role, days: int, annotator: str = "") -> tuple[Link, str]:
    if annotator:
        names.require_unclaimed(access.corpus, annotator)
    return _make(days, corpus=access.corpus, role=role, annotator=annotator, made_by=access.user)


def open_invitations(corpus: Corpus) -> QuerySet[Link]:
    return corpus.invitations.filter(expires__gt=timezone.now(), used_by=None).order_by("id")


def reset_link(admin: User, person: User) -> tuple[Link, str]:
    if not may_reset(admin, person):
        raise RefusedError(
            _("This person also belongs to a corpus that you do not run. Ask the site's admin.")
        )
    Link.objects.filter(user=person).delete()
    return _make(1, user=person, made_by=admin)


def find_link(secret: str) -> Link | None:
    """It may have been used."""
    return Link.objects.filter(digest=digest(secret), expires__gt=timezone.now()).first()


def works(link: Link) -> bool:
    """A link works once, and only while whoever made it could still make it."""
    maker = link.made_by
    if link.used_by:
        return False
    if maker is None:
        return not has_admin()
    if link.user:
        return may_reset(maker, link.user)
    assert link.corpus
    if link.annotator and link.annotator in names.members_names(link.corpus):
        return False
    as_admin = maker.memberships.filter(corpus=link.corpus, role=Role.ADMIN, active=True)
    return maker.is_superuser or as_admin.exists()


def delete_dead() -> None:
    """So that a link which has stopped working cannot start again when its maker's rights come back."""
    for link in Link.objects.filter(used_by=None):
        if not works(link):
            link.delete()


def use(link: Link, user: User) -> bool:
    """Save `user`, who may be new or have a new password, and do what the link is for. False if it is too late."""
    with db.writing():
        db.lock_table(Link)
        if not Link.objects.filter(pk=link.pk, used_by=None).exists() or not works(link):
            return False
        user.is_superuser |= link.made_by is None
        user.save()
        link.used_by = user
        link.save()  # whole, since a new password has just deleted that person's reset links
        if link.corpus:
            assert link.role
            name = link.annotator or names.free_name(link.corpus, user.username)
            Member.objects.create(corpus=link.corpus, user=user, role=link.role, name=name)
        if link.user:
            user.tokens.all().delete()  # a reset must also shut out whoever knew the old password
        delete_dead()
    return True
