"""Planning what to send to a language model, saying so, and starting the job that sends it."""

from collections import Counter
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import Count
from django.db.models.functions import Length
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from annotator import db
from annotator.corpus.models import KIND_NAMES, UNTAGGABLE, Corpus
from annotator.errors import RefusedError
from annotator.jobs.models import Job
from annotator.jobs.start import start
from annotator.outside import sets
from annotator.suggestions.models import Run, SuggestionSet

MOST_ITEMS, MOST_CHARACTERS = 500, 30_000  # in one entry; more would outgrow most models' context
CAUSES = {
    "cut": gettext_lazy("The reply was cut short."),
    "malformed": gettext_lazy("The reply was not the JSON that was asked for."),
    "late": gettext_lazy("No reply came in time."),
    "refused": gettext_lazy("The endpoint answered with an error."),
}


def is_this_machine(address: str) -> bool:
    host = urlsplit(address).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def require_endpoint() -> None:
    if not settings.LLM_URL:
        raise RefusedError(
            _(
                "Asking a language model is off. To turn it on, set ITSUGORO_LLM_URL to an OpenAI-compatible endpoint."
            )
        )


@dataclass(frozen=True)
class Plan:
    """`items` and `characters` are of the entries to be sent. `too_long` counts those that cannot be."""

    corpus: Corpus
    kind: str
    name: str
    model: str
    address: str
    entry_ids: list[int]
    items: int
    characters: int
    too_long: int

    @property
    def entries(self) -> int:
        return len(self.entry_ids)

    def lines(self) -> list[str]:
        figures = {
            name: f"{getattr(self, name):,}" for name in ("entries", "characters", "items", "too_long")
        }
        values = {**figures, "address": self.address, "model": self.model, "kind": KIND_NAMES[self.kind]}
        where = _("The text will go to %(address)s, on this machine, for the model %(model)s.")
        if not is_this_machine(self.address):
            where = _("The text will leave this machine: it will go to %(address)s, for the model %(model)s.")
        lines = [
            where,
            _("Entries: %(entries)s. Characters: %(characters)s. %(kind)s: %(items)s."),
            _(
                "Each request holds one whole entry with its title and posting time, the guide and the house rules."
            ),
        ]
        if not self.entry_ids:
            lines = [_("There is nothing left to send.")]
        if self.too_long:
            lines.append(_("Entries that are too long for one request, and will not be sent: %(too_long)s."))
        return [line % values for line in lines]


def plan(corpus: Corpus, kind: str, model: str, name: str = "", limit: int | None = None) -> Plan:
    """The entries that the set lacks answers for: first those that will give it a score, last those that failed."""
    require_endpoint()
    model, name = sets.checked_name(model), sets.checked_name(name or model)
    earlier, items = sets.find(corpus, kind, name, model), corpus.items.filter(kind=kind).exclude(UNTAGGABLE)
    counts = dict(items.values_list("entry_id").annotate(Count("pk")))
    answered = (
        dict(items.filter(suggestions__set=earlier).values_list("entry_id").annotate(Count("pk")))
        if earlier
        else {}
    )
    lengths = dict(corpus.entries.values_list("pk", Length("text")))
    lacking = [pk for pk, count in counts.items() if answered.get(pk, 0) < count and pk in lengths]
    fitting = [pk for pk in lacking if counts[pk] <= MOST_ITEMS and lengths[pk] <= MOST_CHARACTERS]

    failed = {failure.entry_id: failure.pk for failure in earlier.failures.all()} if earlier else {}
    held_out = Counter(items.filter(votes__gt=0, audit=True).values_list("entry_id", flat=True))
    queued = set(items.filter(ticket__isnull=False).values_list("entry_id", flat=True))
    chosen = sorted(fitting, key=lambda pk: (failed.get(pk, 0), -held_out[pk], pk not in queued, pk))[:limit]
    sizes = sum(counts[pk] for pk in chosen), sum(lengths[pk] for pk in chosen)
    return Plan(corpus, kind, name, model, settings.LLM_URL, chosen, *sizes, len(lacking) - len(fitting))


def pending_job(chosen: SuggestionSet) -> Job | None:
    return sets.jobs_of(chosen).filter(state__in=[Job.QUEUED, Job.RUNNING]).first()


def begin(agreed: Plan) -> Job:
    if not agreed.entry_ids:
        raise RefusedError(" ".join(agreed.lines()))
    with db.writing():
        chosen = sets.find_or_make(agreed.corpus, agreed.kind, agreed.name, agreed.model)
        if pending_job(chosen):
            raise RefusedError(
                _("This set is already being filled. Wait for that run, or stop it on Models.")
            )
        Run.objects.update_or_create(
            set=chosen, defaults={"address": agreed.address, "entry_ids": agreed.entry_ids}
        )
        return start(agreed.corpus, "suggest", chosen.pk)
