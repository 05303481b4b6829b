"""Home: what a corpus shows, what to do next, and where it stands.

It shows nothing of answers that are hidden from the reader.
"""

from django.db.models import Count, Sum
from django.http import HttpRequest

from annotator.accounts.access import Access
from annotator.accounts.views import Context, corpus_page
from annotator.corpus.models import KINDS, SENTENCES, TAGGABLE, Corpus
from annotator.exchange.filters import Filters
from annotator.explore import figures
from annotator.explore.sentences import search
from annotator.jobs.models import Job
from annotator.site.chart import chart
from annotator.suggestions.standing import standing_of
from annotator.tagging.picks import anything_to_ask
from annotator.tagging.progress import visible_progress
from annotator.tagging.queue import batch_size
from annotator.training.quality import HeldOut, curve
from annotator.training.versions import live_version
from annotator.training.words import word_lists
from learning.labels import SLOTS

_WORDS = 6  # of each slot


def _findings(corpus: Corpus, overviews: list[Context]) -> Context:
    """Words that name a time outright tell nothing new, so they come last."""
    lists = [sorted(words, key=lambda word: word.plain)[:_WORDS] for words in word_lists(corpus)]
    day = figures.chart(search(corpus, "", Filters()))
    return {
        "standing": next((one["standing"] for one in overviews if one["kind"] == SENTENCES), None),
        "untrained": live_version(corpus, SENTENCES) is None,
        "day": day if day.panels[0].bars else None,
        "words": [(slot, words) for slot, words in zip(SLOTS, lists, strict=True) if words],
    }


def _quality(access: Access, kind: str) -> Context:
    version, held_out = live_version(access.corpus, kind), HeldOut.seen_by(access, kind)
    standing = standing_of(access.corpus, kind)
    has_model = bool(version or access.corpus.starter or standing)
    quality, line = held_out.quality_in_use(version) if has_model else None, curve(held_out, version)
    left_out = len(held_out.left_out(version)) if has_model else 0
    return {
        "version": version,
        "standing": standing,
        "has_model": has_model,
        "quality": quality,
        "left_out": left_out,
        "unscored": max(len(held_out.labels) - left_out - (quality["items"] if quality else 0), 0),
        "levelled_off": line.levelled_off,
        "chart": chart(line),
    }


def _overview(access: Access, kind: str, taggable: int) -> Context:
    corpus = access.corpus
    versions = corpus.versions.filter(kind=kind)
    latest = versions.first()
    revision = corpus.queues.filter(kind=kind).values_list("revision", flat=True).first() or 0
    learned = latest.revision if latest else 0
    return {
        "kind": kind,
        "taggable": taggable,
        "progress": visible_progress(access, kind),
        "held_back": latest if latest and latest.worse_than is not None else None,
        "unlearned": revision - learned > 2 * batch_size(learned)
        and not versions.filter(pinned=True).exists(),
        **_quality(access, kind),
    }


def _next_step(access: Access, overviews: list[Context], entries: int, busy: bool) -> str:
    """A kind's name stands for tagging it."""
    if not entries:
        return "wait" if busy else "import"
    if access.is_reviewer and any(one["progress"].conflicts for one in overviews):
        return "review"
    if access.is_admin and not busy and any(one["unlearned"] for one in overviews):
        return "train"
    step = "done"
    for one in overviews:
        if one["progress"].left and anything_to_ask(access.corpus, one["kind"], access.name):
            if not one["levelled_off"]:
                return one["kind"]
            step = "levelled"
    return step


@corpus_page("site/home.html")
def home(request: HttpRequest, access: Access) -> Context:
    corpus = access.corpus
    sizes = corpus.entries.aggregate(
        entries=Count("*"), **{kind: Sum(TAGGABLE[kind], default=0) for kind in KINDS}
    )
    overviews = [_overview(access, kind, sizes[kind]) for kind in KINDS if sizes[kind]]
    last = corpus.jobs.filter(name__in=["import", "train", "learn", "refit", "check"]).first()
    return {
        "entries": sizes["entries"],
        "sentences": sizes[SENTENCES],
        # Findings are drawn from everyone's labels and from the predictions.
        "findings": _findings(corpus, overviews) if overviews and access.sees_all else None,
        "overviews": [one for one in overviews if one["progress"].labelled or one["version"]],
        "job": last if last and last.state != Job.DONE else None,
        "step": _next_step(access, overviews, sizes["entries"], bool(last and last.pending)),
    }
