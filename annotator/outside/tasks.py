"""The job that asks a language model about each entry of a run. Every reply is stored as it comes."""

from django.conf import settings
from django.utils.translation import gettext as _

from annotator.corpus.models import UNTAGGABLE
from annotator.errors import RefusedError
from annotator.jobs.models import Job
from annotator.jobs.runner import Report
from annotator.outside import prompt, runs, sets
from annotator.outside.cells import Guess
from annotator.outside.endpoint import Endpoint, UnusableReplyError, connected
from annotator.suggestions.models import Run, SuggestionSet

_TOKENS_AN_ITEM = 20
_TOKENS_TO_THINK = 4000  # a model's reasoning counts as part of its reply
_FAILURES_IN_A_ROW = 20


def _ask(endpoint: Endpoint, chosen: SuggestionSet, instructions: str, entry_id: int) -> None:
    """Passes over an entry that is gone, or that was answered before the job's worker died."""
    entry = chosen.corpus.entries.only("text", "title", "published").filter(pk=entry_id).first()
    items = chosen.corpus.items_with(entry=entry_id, kind=chosen.kind).exclude(UNTAGGABLE)
    if not entry or not items.exclude(suggestions__set=chosen).exists():
        return
    spans = {pk: (start, end) for pk, start, end in items.order_by("start").values_list("pk", "start", "end")}
    text, count = prompt.marked(entry, list(spans.values())), len(spans)
    most_tokens = _TOKENS_TO_THINK + _TOKENS_AN_ITEM * count
    reply = endpoint.complete(instructions, text, prompt.schema(chosen.kind, count), most_tokens)
    answers = prompt.answers_in(reply, chosen.kind, count)
    if answers is None:
        raise UnusableReplyError("malformed")
    with sets.holding(chosen):
        sets.add(chosen, dict(zip(spans, map(Guess, answers), strict=True)))
        chosen.failures.filter(entry=entry_id).delete()


def _note_failure(chosen: SuggestionSet, entry_id: int, error: UnusableReplyError) -> None:
    with sets.holding(chosen):
        chosen.failures.filter(entry=entry_id).delete()  # a new row puts it last in the next run
        if chosen.corpus.entries.filter(pk=entry_id).exists():
            chosen.failures.create(entry_id=entry_id, cause=error.cause, detail=error.detail)


def suggest(job: Job, report: Report) -> str:
    run = Run.objects.filter(set=int(job.subject)).first()
    if run is None:
        raise RefusedError(_("The set has been removed."))
    if run.address != settings.LLM_URL:
        message = _(
            "Nothing was sent: this run is for %(address)s, which is not the worker's ITSUGORO_LLM_URL."
        )
        raise RefusedError(message % {"address": run.address})
    chosen, total = run.set, len(run.entry_ids)
    instructions = prompt.instructions(chosen.corpus, chosen.kind)
    done = failed = in_a_row = 0

    def tick(pausing: bool = False) -> None:
        stage = _("Waiting to try entry %(number)d again") if pausing else _("Entry %(number)d of %(total)d")
        report(stage % {"number": done + 1, "total": total}, done / total)

    with connected(chosen.model, tick) as endpoint:
        for done, entry_id in enumerate(run.entry_ids):  # noqa: B007 - `tick` reads it
            tick()
            try:
                _ask(endpoint, chosen, instructions, entry_id)
                in_a_row = 0
            except UnusableReplyError as error:
                _note_failure(chosen, entry_id, error)
                failed, in_a_row = failed + 1, in_a_row + 1
                if in_a_row == min(_FAILURES_IN_A_ROW, total):
                    message = _("Stopped, since the last replies all failed (%(count)d). %(cause)s")
                    raise RefusedError(
                        message % {"count": in_a_row, "cause": runs.CAUSES[error.cause]}
                    ) from None
    if chosen.disputes:
        sets.refresh_queue(chosen)
    message = _("Entries answered: %(answered)d.")
    if failed:
        message = _("Entries answered: %(answered)d. Failed: %(failed)d. The next run tries those again.")
    return message % {"answered": total - failed, "failed": failed}
