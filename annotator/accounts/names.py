"""The names under which answers are stored. Only an admin gives a member the name of an imported annotator."""

from itertools import count

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from annotator.accounts.models import IMPORT_ANNOTATOR
from annotator.corpus.models import Corpus
from annotator.errors import RefusedError


def members_names(corpus: Corpus) -> set[str]:
    """The site's admin is in every corpus, under their user name."""
    site_admins = User.objects.filter(is_superuser=True).values_list("username", flat=True)
    return {*corpus.members.values_list("name", flat=True), *site_admins}


def unclaimed_names(corpus: Corpus) -> set[str]:
    """Annotators who have answers here, and whose work no member continues."""
    answered = corpus.answers.order_by().values_list("annotator", flat=True).distinct()
    return set(answered) - members_names(corpus) - {IMPORT_ANNOTATOR}


def require_unclaimed(corpus: Corpus, name: str) -> None:
    if name not in unclaimed_names(corpus):
        raise RefusedError(
            _("“%(name)s” has no answers here, or a member has that name already.") % {"name": name}
        )


def free_name(corpus: Corpus, username: str) -> str:
    """The user name, with a number after it if someone else's answers have it."""
    taken = members_names(corpus) | unclaimed_names(corpus)
    name, numbers = username, count(2)
    while name in taken:
        name = f"{username} ({next(numbers)})"
    return name


def corpora_with_answers_by(name: str) -> list[str]:
    return [corpus.name for corpus in Corpus.objects.all() if corpus.answers.filter(annotator=name).exists()]
