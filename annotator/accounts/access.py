"""Who may do what in which corpus."""

from dataclasses import dataclass
from functools import cached_property

from django.contrib.auth.models import User
from django.core.exceptions import ObjectDoesNotExist, PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext as _

from annotator.accounts.models import Member, Role
from annotator.corpus.models import Corpus


@dataclass(frozen=True)
class Access:
    corpus: Corpus
    user: User
    role: Role
    name: str  # under which their answers are stored

    @property
    def is_reviewer(self) -> bool:
        return self.role >= Role.REVIEWER

    @property
    def is_admin(self) -> bool:
        return self.role >= Role.ADMIN

    @cached_property
    def sees_all(self) -> bool:
        """Searches and exports show everyone's labels and the predictions, which would spoil blind tagging."""
        corpus = self.corpus
        return self.is_reviewer or (
            corpus.suggestions
            and not corpus.overlap_percent
            and not corpus.rounds.filter(blind=True, closed=None).exists()
            and not corpus.queues.filter(gold_percent__gt=0).exists()
        )

    @cached_property
    def leads_team(self) -> bool:
        """Rounds and gold mean nothing to someone who works alone."""
        others = self.corpus.members.exclude(user=self.user)
        return self.is_reviewer and (others.exists() or self.corpus.rounds.exists())

    def require(self, role: Role) -> None:
        if self.role < role:
            raise PermissionDenied(_("Your role in this corpus does not allow that."))

    def require_sees_all(self) -> None:
        if not self.sees_all:
            raise PermissionDenied(
                _("This corpus is tagged blind, so only reviewers can search or export it.")
            )


def corpora_of(user: User) -> QuerySet[Corpus]:
    """The site's admin belongs to every corpus."""
    if user.is_superuser:
        return Corpus.objects.all()
    return Corpus.objects.filter(members__user=user, members__active=True)


def access_to(user: User, name: str) -> Access:
    """An outsider cannot tell a corpus from one that does not exist."""
    try:
        if user.is_superuser:
            return Access(Corpus.objects.get(name=name), user, Role.ADMIN, user.username)
        member = Member.objects.select_related("corpus").get(user=user, corpus__name=name)
    except ObjectDoesNotExist:
        raise Http404(_("There is no such corpus.")) from None
    if not member.active:
        raise PermissionDenied(deactivated_in(member.corpus))
    return Access(member.corpus, user, Role(member.role), member.name)


def deactivated_in(corpus: Corpus) -> str:
    message = _(
        "You have been deactivated in %(corpus)s. Your answers are kept, and an admin can let you back in."
    )
    return message % {"corpus": corpus.name}


def may_reset(admin: User, person: User) -> bool:
    """Whoever sets a password can act as that person, so they must already run all of that person's corpora."""
    if not admin.is_active or admin.is_superuser:
        return admin.is_active
    run = Member.objects.filter(user=admin, role=Role.ADMIN, active=True).values("corpus")
    return not person.is_superuser and not person.memberships.exclude(corpus__in=run).exists()
