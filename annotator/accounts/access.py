"""Who may do what in which corpus."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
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


# In the order of the models' fields, as `from_db` needs. A user's other columns load if they are used.
_USER_COLUMNS = ("id", "password", "is_superuser", "username", "is_active", "date_joined")
_CORPUS_COLUMNS = tuple(field.attname for field in Corpus._meta.concrete_fields)


# Every saved answer asks these, and building a query costs more than running it. So the queries are kept,
# but never their results: each request reads the database, and access ends the moment that it is taken away.
@lru_cache(maxsize=512)
def _caller_query(lookup: str, value: object, corpus_name: str) -> QuerySet[User, tuple[Any, ...]]:
    belongs = Q(memberships__corpus__name=corpus_name, memberships__active=True) | Q(is_superuser=True)
    corpus_columns = (f"memberships__corpus__{column}" for column in _CORPUS_COLUMNS)
    users = User.objects.filter(belongs, **{lookup: value})
    return users.values_list("memberships__role", "memberships__name", *_USER_COLUMNS, *corpus_columns)


@lru_cache(maxsize=64)
def _corpus_query(name: str) -> QuerySet[Corpus]:
    return Corpus.objects.filter(name=name).order_by()


def find_access(lookup: str, value: object, corpus_name: str) -> Access | None:
    """Of the user whose `lookup` has that value, if they may enter. A member takes a single query."""
    query = _caller_query(lookup, value, corpus_name)
    for role, name, *columns in query.all():
        user = User.from_db(query.db, _USER_COLUMNS, columns[: len(_USER_COLUMNS)])
        if not user.is_active:
            return None
        if user.is_superuser:
            corpus = next(iter(_corpus_query(corpus_name).all()), None)
            return Access(corpus, user, Role.ADMIN, user.username) if corpus else None
        corpus = Corpus.from_db(query.db, _CORPUS_COLUMNS, columns[len(_USER_COLUMNS) :])
        return Access(corpus, user, Role(role), name)
    return None


def access_to(user: User, name: str) -> Access:
    """An outsider cannot tell a corpus from one that does not exist."""
    if access := find_access("pk", user.pk, name):
        return access
    if member := user.memberships.filter(corpus__name=name, active=False).first():
        raise PermissionDenied(deactivated_in(member.corpus))
    raise Http404(_("There is no such corpus."))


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
