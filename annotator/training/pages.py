"""The Models and Words screens."""

from django.http import HttpRequest

from annotator.accounts.access import Access
from annotator.accounts.views import Context, corpus_page
from annotator.corpus.models import KINDS, Item
from annotator.jobs.models import Job
from annotator.training.words import word_labels, word_lists
from learning.labels import SLOTS, UNKNOWN

_SHOWN = 20


@corpus_page("training/models.html")
def models(request: HttpRequest, access: Access) -> Context:
    corpus = access.corpus
    runs = corpus.jobs.filter(name__in=["train", "learn"])
    last, by_hand = runs.first(), runs.filter(name="train").first()
    if by_hand and not by_hand.pending and runs.filter(created__gt=by_hand.seen).exists():
        by_hand = None  # its message is out of date
    return {
        "kinds": [(kind, list(corpus.versions.filter(kind=kind))) for kind in KINDS],
        "job": last if last and last.state == Job.FAILED else by_hand,
        "imported": corpus.answers.filter(batch__isnull=False).exists(),
        "check": corpus.jobs.filter(name="check").exclude(state=Job.DONE).first(),
    }


@corpus_page("training/words.html")
def words(request: HttpRequest, access: Access) -> Context:
    corpus, hide_plain, limit = (
        access.corpus,
        "hide_plain" in request.GET,
        None if "all" in request.GET else _SHOWN,
    )
    whole = [[word for word in found if not (hide_plain and word.plain)] for found in word_lists(corpus)]
    lists = [found[:limit] for found in whole]
    # Examples would give a slot away where tagging is blind.
    wanted = [item_id for found in lists for word in found for item_id in word.examples if access.sees_all]
    examples = Item.objects.only("entry").with_text().in_bulk(wanted)
    return {
        "lists": [
            (slot, [(word, [examples[i] for i in word.examples if i in examples]) for word in found])
            for slot, found in zip(SLOTS, lists, strict=True)
        ],
        "empty": not any(lists) and not hide_plain,
        "more": lists != whole,
        "hide_plain": hide_plain,
        "rejected": [word for word, slot in word_labels(corpus).items() if slot == UNKNOWN],
    }
