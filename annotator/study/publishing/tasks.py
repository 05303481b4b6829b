"""The jobs that score the methods on the split, and that make a release."""

from functools import partial

from django.utils import timezone
from django.utils.translation import gettext as _

from annotator import db
from annotator.corpus.models import KINDS
from annotator.errors import RefusedError
from annotator.exchange import splits
from annotator.jobs.models import Job
from annotator.jobs.runner import Report, part
from annotator.study.publishing import releases, scores
from annotator.study.publishing.evaluation import evaluate_on
from annotator.tagging import queue


def evaluate(job: Job, report: Report) -> None:
    """The subject is the side to score on. If nothing can be scored, the earlier result stays."""
    corpus, results = job.corpus, []
    dealt, measured, revisions = splits.current_deal(corpus), timezone.now(), scores.revisions(corpus)
    for done, kind in enumerate(KINDS):
        progress = partial(part(report, done / len(KINDS), (done + 1) / len(KINDS)), _("Training"))
        progress(0)
        results.append(evaluate_on(dealt, kind, job.subject, progress))
    if all(result["problem"] for result in results):
        raise RefusedError("\n".join(result["problem"] for result in results))
    with db.writing():
        queue.lock(corpus, KINDS[0])  # as whatever undoes a deal does
        deal = corpus.deals.filter(pk=dealt.pk).first()
        found = {"deal": deal, "measured": measured, "revisions": revisions, "results": results}
        corpus.evaluations.update_or_create(part=job.subject, defaults=found)


def release(job: Job, report: Report) -> None:
    order = job.release_order
    wanted = {"name": order.name, "licence": order.licence, "with_text": order.with_text}
    made_by_an_earlier_attempt = job.corpus.releases.filter(created__gte=job.created, **wanted).exists()
    if not made_by_an_earlier_attempt:
        releases.make(job.corpus, order.name, order.licence, order.with_text, report)
