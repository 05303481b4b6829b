"""One-time links: the first admin, invitations and password resets."""

from datetime import timedelta

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from annotator.accounts.access import Access, may_reset
from annotator.accounts.models import Link, Member, Role
from annotator.accounts.tokens import digest, new_secret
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


def invite(access: Access, role: Role, days: int) -> tuple[Link, str]:
    return _make(days, corpus=access.corpus, role=role, made_by=access.user)


def reset_link(admin: User, person: User) -> tuple[Link, str]:
    if not may_reset(admin, person):
        raise RefusedError(
            _("This person also belongs to a corpus that you do not run. Ask the site's admin.")
        )
    Link.objects.filter(user=person).delete()
    return _make(1, user=person, made_by=admin)


def find_link(secret: str) -> Link | None:
    """A link works only while whoever made it could still make it."""
    link = Link.objects.filter(digest=digest(secret), expires__gt=timezone.now()).first()
    if link is None:
        return None
    maker = link.made_by
    if maker is None:
        works = not has_admin()
    elif link.user:
        works = may_reset(maker, link.user)
    else:
        as_admin = maker.memberships.filter(corpus=link.corpus, role=Role.ADMIN, active=True)
        works = maker.is_superuser or as_admin.exists()
    return link if works else None


def use_up(link: Link) -> bool:
    """False if another request got there first."""
    return Link.objects.filter(pk=link.pk).delete()[0] > 0


def admit(link: Link, user: User) -> None:
    """An invitation never takes a right away from an active member."""
    assert link.role
    member, _made = Member.objects.get_or_create(corpus=link.corpus, user=user, defaults={"role": link.role})
    member.role = max(member.role, link.role) if member.active else link.role
    member.active = True
    member.save()
