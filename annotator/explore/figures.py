"""A search's figures, as a chart and as a table."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, fields
from typing import Any

from django.utils.translation import gettext as _

from annotator.corpus.models import SENTENCES, Corpus
from annotator.exchange.cells import escape_cell
from annotator.exchange.export import as_csv
from annotator.explore import charts
from annotator.explore.profiles import Profile, Share
from annotator.explore.sentences import Search
from annotator.suggestions.standing import standing_of

DRAWN, TABULATED = 24, 1000  # groups
_OF_PROFILE = (
    "hits",
    "timed",
    "no_slot",
    "unsure",
    "time_unknown",
    "not_events",
    "top_writer",
    "across",
    "thin",
)
_COLUMNS = ("query", "group", *(field.name for field in fields(Share)), "all_writers", *_OF_PROFILE)


@dataclass(frozen=True)
class Chart:
    panels: list[charts.Panel]
    notes: list[str]


def chart(found: Search, measure: str = charts.PER_HOUR) -> Chart:
    """The groups if there are any, and otherwise each query beside the whole corpus."""
    profiles = found.grouped(max(DRAWN // len(found.queries), 12)) or found.profiles
    panels = charts.panels(profiles, found.profiles[-1], measure)
    return Chart(panels, charts.legend(panels, measure, found.options.unsure))


def as_svg(corpus: Corpus, found: Search, measure: str) -> str:
    """Its heading says what was searched, since the file travels without the page."""
    filters, drawn = found.filters, chart(found, measure)
    about = [corpus.name, str(found.groupings.get(found.options.group, "")), filters.author]
    if filters.since or filters.until:
        about.append(f"{filters.since or ''} – {filters.until or ''}")
    if filters.labelled:
        about.append(_("Labelled only"))
    if standing := standing_of(corpus, SENTENCES):
        about.append(_("Predictions from “%(name)s”") % {"name": standing.name})
    return charts.as_file(drawn.panels, " · ".join(filter(None, about)), drawn.notes)


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return escape_cell(value)
    return int(value) if isinstance(value, bool) else round(value, 5)


def _rows(profile: Profile) -> Iterator[list[Any]]:
    query = _("The whole corpus") if profile.query is None else profile.query
    about = [profile.writers, *(getattr(profile, name) for name in _OF_PROFILE)]
    for share in profile.slots:
        yield list(map(_cell, (query, profile.group or profile.name, *asdict(share).values(), *about)))


def as_table(found: Search) -> Iterator[bytes]:
    """A row for each slot of each profile."""
    return as_csv(
        _COLUMNS, [list(_rows(profile)) for profile in [*found.profiles, *found.grouped(TABULATED)]]
    )
