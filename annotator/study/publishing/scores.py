"""Asking for scores on the split, and whether stored ones still hold. Nothing here trains."""

from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import KIND_NAMES, KINDS, Corpus
from annotator.errors import RefusedError
from annotator.exchange import splits
from annotator.jobs.models import Job
from annotator.jobs.start import start
from annotator.study.models import Evaluation
from annotator.tagging.models import Queue


def lack_of_labels(kind: str, part: str, in_train: int, in_part: int) -> str:
    """Empty if both sides have some."""
    if in_train and in_part:
        return ""
    message = _("%(kind)s: “%(part)s” has no labels.")
    return message % {"kind": KIND_NAMES[kind], "part": part if in_train else "train"}


def _check_labels(corpus: Corpus, part: str) -> None:
    if not corpus.entries.exists():
        raise RefusedError(_("There is no split yet, since the corpus has no entries. Import some first."))
    counts = splits.count_labels(splits.current_deal(corpus))
    lacks = [lack_of_labels(kind, part, counts[kind, "train"], counts[kind, part]) for kind in KINDS]
    if all(lacks):
        raise RefusedError("\n".join(lacks))


def start_evaluating(corpus: Corpus, part: str) -> Job:
    """While a job for that side is waiting or running, that one is returned."""
    _check_labels(corpus, part)
    with db.writing():
        db.lock_row(corpus)
        pending = corpus.jobs.filter(name="evaluate", subject=part, state__in=[Job.QUEUED, Job.RUNNING])
        return pending.first() or start(corpus, "evaluate", part)


def revisions(corpus: Corpus) -> dict[str, int]:
    return dict.fromkeys(KINDS, 0) | dict(Queue.objects.filter(corpus=corpus).values_list("kind", "revision"))


def has_changed_since(evaluation: Evaluation) -> bool:
    return bool(evaluation.revisions != revisions(evaluation.corpus))


def is_of_another_split(evaluation: Evaluation) -> bool:
    current = evaluation.corpus.deals.last()
    return current is None or evaluation.deal_id != current.pk
