"""The versions of a corpus's house rules."""

from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from annotator.corpus.models import KINDS, Corpus
from annotator.tagging import queue
from annotator.tagging.models import Guide

# HTML stays text, and a link cannot run a script. An image would call another host.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")


def as_html(rules: str) -> SafeString:
    return mark_safe(_MARKDOWN.render(rules))


def versions(corpus: Corpus) -> list[Guide]:
    """Oldest first; never empty."""
    return list(corpus.guides.all()) or [Guide(corpus=corpus, number=1, rules=corpus.rules)]


def revise(corpus: Corpus, rules: str, author: str) -> None:
    """Call in a transaction. Rules that are written before any work is done are still version 1."""
    for kind in KINDS:
        queue.lock(corpus, kind)
    corpus.refresh_from_db(fields=["rules"])
    if rules == corpus.rules:
        return
    last = versions(corpus)[-1]
    if last.pk or last.rules or corpus.answers.filter(batch=None).exists():
        last.save()
        number = last.number + 1
    else:
        number = 1
    corpus.guides.create(number=number, rules=rules, author=author, created=timezone.now())
    corpus.queues.update(guide=number)
    corpus.rules = rules
    corpus.save(update_fields=["rules"])
