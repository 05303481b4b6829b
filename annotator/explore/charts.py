"""Profiles as drawings of the day. Across, places are in per cent, so text keeps its size at any width."""

import textwrap
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from annotator.explore.profiles import FEWEST, HOURS, WIDEST, Profile, Share
from annotator.search.indexing import SURE

MEASURES = PER_HOUR, SHARE = "per_hour", "share"
HEIGHT, _TOP, _BASE = 272, 62, 166
_FIRST_HOUR = 4
_STARTS = (0, *accumulate(HOURS))
_COLOURS = ("#cf9212", "#1f93ae", "#d85a34", "#5a55bb")
_LABELS_AT = (13, 35.5, 57.5, 80)  # the evening is too narrow for its own
_BAR_HOURS = 1.8  # bars of shares are equally wide, or their areas would mislead
_SCALED_FROM = 5  # sentences; a lone one in the evening would flatten every other panel
_CEILINGS = (0.08, 0.1, 0.12, 0.16, 0.2, 0.3, 0.4, 0.5, 0.6, 0.8, 0.9, 1.0)


class Bar(NamedTuple):
    """From `top` to `labelled` it stands for predictions, and below that for labels."""

    share: Share
    colour: str
    left: str
    width: str
    centre: str
    right: str
    label_at: str
    top: int
    height: int
    labelled: int
    labelled_height: int
    low: int
    high: int
    usual: int | None
    cut: bool


@dataclass(frozen=True)
class Panel:
    profile: Profile
    title: str
    caution: str
    bars: list[Bar]
    ceiling: str
    stated: list[tuple[str, str, str]]  # x, radius and a description, for each hour that is stated


def _across(hours: float) -> str:
    return f"{hours / 24:.2%}"


def _printable(text: str) -> str:
    """XML cannot hold control characters."""
    return "".join(character if character.isprintable() else " " for character in text)


def _shortened(text: str, columns: int) -> str:
    widths = accumulate(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
    fitting = sum(width <= columns for width in widths)
    return _printable(text if fitting == len(text) else text[: fitting - 1] + "…")


def title(profile: Profile) -> str:
    subject = _("The whole corpus") if profile.query is None else profile.query or _("The selection")
    if not profile.name:
        return subject
    return f"{profile.name} · {subject}" if profile.query else profile.name


def _caution(profile: Profile) -> str:
    if not profile.timed:
        return ""
    notes = [_("Thin evidence")] if profile.thin else []
    if profile.across == "writers" and 2 * profile.top_writer > profile.timed > 1:
        notes.append(_("%(count)s from one writer") % {"count": f"{profile.top_writer:,}"})
    return " · ".join(notes)


def _stated(profile: Profile) -> list[tuple[str, str, str]]:
    most = max(*profile.stated_hours, 4)
    return [
        (
            _across((hour - _FIRST_HOUR) % 24 + 0.5),
            f"{3.2 * (count / most) ** 0.5:.1f}",
            f"{hour}:00 ({count:,})",
        )
        for hour, count in enumerate(profile.stated_hours)
        if count
    ]


def panels(profiles: Sequence[Profile], usual: Profile | None = None, measure: str = PER_HOUR) -> list[Panel]:
    """All on one scale, which thin results' intervals do not stretch. `usual` is drawn over each to compare."""

    def value(share: float, slot: int) -> float:
        return share / HOURS[slot] if measure == PER_HOUR else share

    drawn = [*profiles, usual] if usual else profiles
    tops = [
        value(share.share * 1.15 if profile.thin else share.high, slot)
        for profile in [profile for profile in drawn if profile.timed >= _SCALED_FROM] or drawn
        for slot, share in enumerate(profile.slots)
    ]
    ceiling = next((top for top in _CEILINGS if top >= max(tops)), 1.0)

    def y(share: float, slot: int) -> int:
        return round(_BASE - (_BASE - _TOP) * min(value(share, slot) / ceiling, 1))

    def bar(profile: Profile, slot: int) -> Bar:
        share, width = profile.slots[slot], HOURS[slot] if measure == PER_HOUR else _BAR_HOURS
        centre, top = _STARTS[slot] + HOURS[slot] / 2, y(share.share, slot)
        labelled = round((_BASE - top) * share.labelled / max(share.count, 1))
        compared = usual.slots[slot] if usual and usual.timed and usual is not profile else None
        return Bar(
            share,
            _COLOURS[slot],
            left=_across(centre - width / 2),
            width=_across(width),
            centre=_across(centre),
            right=_across(centre + width / 2),
            label_at=f"{_LABELS_AT[slot]}%",
            top=top,
            height=_BASE - top,
            labelled=_BASE - labelled,
            labelled_height=labelled,
            low=y(share.low, slot),
            high=y(share.high, slot),
            usual=y(compared.share, slot) if compared else None,
            cut=value(share.high, slot) > ceiling,
        )

    unit = _("%(share)s an hour") if measure == PER_HOUR else "%(share)s"
    return [
        Panel(
            profile,
            _shortened(title(profile), 38),
            _caution(profile),
            [bar(profile, slot) for slot in range(len(HOURS)) if profile.timed],
            unit % {"share": f"{ceiling:.0%}"},
            _stated(profile),
        )
        for profile in profiles
    ]


def legend(shown: Sequence[Panel], measure: str = PER_HOUR, unsure: bool = False) -> list[str]:
    """The sentences that explain these panels, and no others."""
    bars = [bar for panel in shown for bar in panel.bars]
    notes = [_("Shares are among the sentences that have a time slot.")]
    if measure == PER_HOUR:
        notes.append(_("Height is the share per hour, so area is the share."))
    if any(bar.share.labelled for bar in bars):
        notes.append(_("Solid parts are labels."))
    if any(bar.share.predicted for bar in bars):
        sure = _("Pale parts are predictions with a probability of %(sure)s or more.") % {"sure": SURE}
        notes.append(_("Pale parts are predictions, however unsure.") if unsure else sure)
    across, level = {panel.profile.across for panel in shown}, {"level": "95%"}
    if "writers" in across:
        notes.append(_("Whiskers and ranges are %(level)s intervals that allow for writers.") % level)
    if "entries" in across:
        notes.append(
            _("For a single writer, %(level)s intervals allow for entries and hold for that writer only.")
            % level
        )
    if any(bar.cut for bar in bars):
        notes.append(_("An arrow runs off the scale."))
    if any(bar.usual for bar in bars):
        notes.append(_("The dotted line is the whole corpus."))
    if any(panel.stated for panel in shown):
        notes.append(_("Dots are the clock times that events state."))
    if any(panel.profile.thin and panel.bars for panel in shown):
        thin = _(
            "Outlined bars are thin: under %(fewest)d sentences, or an interval over %(widest)d points wide."
        )
        notes.append(thin % {"fewest": FEWEST, "widest": round(100 * WIDEST)})
    return notes


def as_file(shown: Sequence[Panel], heading: str, notes: Sequence[str]) -> str:
    """An SVG document on white that needs no style sheet, so that any program draws it alike."""
    columns = 2 if len(shown) == 4 else max(min(len(shown), 3), 1)
    width, margin, gap, top = (560 if columns == 1 else 330), 24, 32, 52
    whole = columns * (width + gap) - gap
    placed = [
        (margin + i % columns * (width + gap), top + i // columns * (HEIGHT + 16), panel)
        for i, panel in enumerate(shown)
    ]
    bottom = top + -(-len(shown) // columns) * (HEIGHT + 16) + 12
    lines = textwrap.wrap(" ".join(notes), whole // (11 if get_language() == "ja" else 6))
    context = {
        "heading": _shortened(heading, whole // 7),
        "placed": placed,
        "panel_width": width,
        "lines": [(bottom + 16 * i, line) for i, line in enumerate(lines)],
        "width": whole + 2 * margin,
        "height": bottom + 16 * len(lines) + 10,
    }
    return render_to_string("explore/chart.html", context)
