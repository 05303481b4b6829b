"""The versions of a corpus's house rules."""

from django.db.models import Q
from django.utils import timezone
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt

from annotator.accounts.access import Access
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


def is_news_to(access: Access) -> bool:
    """Whether there are rules that someone else wrote, and that this person has not yet worked under."""
    current = versions(access.corpus)[-1]
    if not current.rules or current.author == access.name:
        return False
    worked_under = Q(guide=current.number) | Q(guide=None) if current.number == 1 else Q(guide=current.number)
    answered = access.corpus.answers.filter(worked_under, annotator=access.name, batch=None)
    on_gold = access.corpus.gold_answers.filter(annotator=access.name, current=True)
    if current.created:
        on_gold = on_gold.filter(answered_at__gt=current.created)
    return not answered.exists() and not on_gold.exists()


def revise(corpus: Corpus, rules: str | None, author: str) -> None:
    """Call in a transaction, with None to keep the stored rules. Those written before any work are version 1."""
    for kind in KINDS:
        queue.lock(corpus, kind)
    corpus.refresh_from_db(fields=["rules"])
    if rules is None or rules == corpus.rules:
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
