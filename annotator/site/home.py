"""Home: where a corpus stands, and what to do next."""

from django.db.models import Count
from django.http import HttpRequest

from annotator.accounts.access import Access
from annotator.accounts.views import Context, corpus_page
from annotator.corpus.counts import Progress, progress
from annotator.corpus.models import ANSWERS, DATES, KINDS, SENTENCES, Corpus
from annotator.jobs.models import Job
from annotator.site.chart import chart
from annotator.tagging.queue import batch_size
from annotator.training import quality
from annotator.training.versions import live_version


def _overview(corpus: Corpus, kind: str) -> Context:
    labelled = corpus.items.filter(kind=kind, votes__gt=0, label__isnull=False)
    counts = dict(labelled.values_list("label").annotate(count=Count("*")).order_by())
    curve, version = quality.curve(corpus, kind), live_version(corpus, kind)
    revision = corpus.queues.filter(kind=kind).values_list("revision", flat=True).first() or 0
    learned = version.revision if version else 0
    return {
        "kind": kind,
        "progress": progress(corpus, kind),
        "counts": [(name, counts.get(answer, 0)) for answer, name in enumerate(ANSWERS[kind])],
        "version": version,
        "validated": corpus.versions.filter(kind=kind, cross_validation__isnull=False).first(),
        "audited": labelled.filter(audit=True).count(),
        "unlearned": revision - learned > 2 * batch_size(learned) and not (version and version.pinned),
        "levelled_off": curve.levelled_off,
        "chart": chart(curve),
    }


def _left(counts: Progress) -> int:
    return counts.taggable - counts.labelled - counts.conflicts


def _next_step(access: Access, sentences: Context, dates: Context, busy: bool) -> str:
    if not sentences["progress"].total:
        return "wait" if busy else "import"
    if access.is_reviewer and (sentences["progress"].conflicts or dates["progress"].conflicts):
        return "review"
    if access.is_admin and not busy and (sentences["unlearned"] or dates["unlearned"]):
        return "train"
    for kind, overview in ((SENTENCES, sentences), (DATES, dates)):
        if _left(overview["progress"]) > 0 and not overview["levelled_off"]:
            return kind
    return "export"


@corpus_page("site/home.html")
def home(request: HttpRequest, access: Access) -> Context:
    corpus = access.corpus
    sentences, dates = (_overview(corpus, kind) for kind in KINDS)
    last = corpus.jobs.filter(name__in=["import", "train", "learn", "check"]).first()
    return {
        "entries": corpus.entries.count(),
        "overviews": [overview for overview in (sentences, dates) if overview["progress"].total],
        "job": last if last and last.state != Job.DONE else None,
        "step": _next_step(access, sentences, dates, bool(last and last.pending)),
        "fewest": quality.FEWEST,
    }
