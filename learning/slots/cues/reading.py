"""What is read off a text before any learned weight is used."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import time
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from learning.estimators.features import Floats
from learning.labels import Mask
from learning.slots.cues.find import Cues, find_cues
from learning.slots.cues.hours import SLOT_OF_HOUR
from learning.slots.cues.lexicon import Kind
from learning.slots.cues.mood import Mood, find_mood
from learning.slots.cues.roles import TRUSTED, is_a_name, weakened, with_roles
from learning.slots.cues.timeline import Timeline, follow_time
from learning.slots.grammar import NOWHERE, at, enclosed
from learning.slots.phrases import Phrases, Spellings, covered
from learning.text.parsed import Parsed

_DAY_HEADING = re.compile(
    r"\W{0,3}(?:\d{4}[年/.-])?(?:[\d〇一二三四五六七八九十]{1,3}[月/])?第?[\d〇一二三四五六七八九十廿]{1,3}日"
    r"|\W{0,3}(?:\d{4}[/.-])?\d\d?[/-]\d\d?(?!\d)|\W{0,3}day ?\d",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Reading:
    """`word_labels` are people's, and overrule the lexicon."""

    parsed: Parsed
    word_labels: Mapping[str, int] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.parsed)

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self.parsed.tokens)

    @cached_property
    def main(self) -> Mask:
        """The tokens outside quotations and asides."""
        return ~enclosed(self.spellings, "(「『", ")」』")

    @cached_property
    def _found(self) -> Cues:
        return find_cues(self.spellings, self.parsed.texts, self.word_labels)

    @cached_property
    def marks(self) -> Cues:
        """What the lexicon knows, whether or not it tells a time, outside quotations and names."""
        return weakened(self.spellings, self._found.take(~is_a_name(self.spellings, self._found)))

    @cached_property
    def _clues(self) -> Cues:
        """The marks that bear on the time. An overruled one may still tell a.m. from p.m., unless only mentioned."""
        cues = with_roles(self.spellings, self.marks.take(self.marks.trust > 0))
        return cues.take(~(cues.overruled & cues.mentioned))

    @cached_property
    def timeline(self) -> Timeline:
        return follow_time(self._clues, self.scene_starts, self.breaks)

    @cached_property
    def cues(self) -> Cues:
        """The marks that tell the time of their sentence, with their hours as the timeline settles them."""
        return replace(self._clues, hours=self.timeline.cue_hours).take(~self._clues.overruled)

    @cached_property
    def taught(self) -> Mask:
        """The tokens of words that a person has labelled."""
        tokens = self.parsed.tokens
        if not self.word_labels:
            return np.zeros(len(tokens.ids), bool)
        return Phrases(list(self.word_labels)).find(self.spellings).cover(tokens)

    @cached_property
    def misleading(self) -> Mask:
        """The tokens of time words that are not among `cues`, as in a title."""
        tokens, timed = self.parsed.tokens, self._found.take(self._found.trust > 0)
        return covered(tokens, timed.starts, timed.ends) & ~covered(tokens, self.cues.starts, self.cues.ends)

    @cached_property
    def mood(self) -> Mood:
        return find_mood(self.spellings, self.marks, self.main)

    def holds(self, *kinds: Kind) -> Mask:
        """The sentences with a mark of one of these kinds."""
        return np.bincount(self.marks.rows[np.isin(self.marks.kinds, kinds)], minlength=len(self)) > 0

    @cached_property
    def scene(self) -> NDArray[np.intp]:
        """Context stays within a scene: an entry, or on a web page a run of body text or of its frame."""
        return np.cumsum(np.diff(self.parsed.entry * 2 + self.parsed.body, prepend=-1) != 0) - 1

    @cached_property
    def scene_starts(self) -> NDArray[np.intp]:
        return np.searchsorted(self.scene, self.scene)

    @cached_property
    def breaks(self) -> Mask:
        """The sentences that change the day or the topic."""
        headings = np.array([bool(_DAY_HEADING.match(text)) for text in self.parsed.texts], bool)
        return headings | self.holds(Kind.OTHER_DAY, Kind.ASIDE)

    @cached_property
    def cue_slots(self) -> Floats:
        """For each cue, the slots that it points to, times its trust."""
        return self.cues.hours @ SLOT_OF_HOUR * self.cues.trust[:, None]

    @cached_property
    def deciding_cue(self) -> NDArray[np.intp]:
        """For each sentence its last trusted cue, as the last event decides; else its best; else NOWHERE."""
        order = np.lexsort((np.minimum(self.cues.trust, TRUSTED), self.cues.rows))
        last = order[np.diff(self.cues.rows[order], append=-1) != 0]
        deciding = np.full(len(self), NOWHERE)
        deciding[self.cues.rows[last]] = last
        return deciding

    @cached_property
    def own_slots(self) -> Floats:
        """For each sentence, `cue_slots` of its deciding cue."""
        no_cue = np.zeros((1, SLOT_OF_HOUR.shape[1]), np.float32)
        return np.vstack([self.cue_slots, no_cue])[self.deciding_cue]

    @cached_property
    def taught_slots(self) -> Floats:
        """`own_slots`, only where the deciding cue is a word that a person has labelled."""
        return self.own_slots * at(self.taught[self.cues.starts], self.deciding_cue)[:, None]

    def stated_time(self, row: int) -> time | None:
        """The clock time that a sentence states: its last, or the start of a range such as 9時から11時."""
        cues = self.cues
        first, end = np.searchsorted(cues.rows, np.array([row, row + 1], cues.rows.dtype))
        clocks = [cue for cue in range(first, end) if cues.kinds[cue] == Kind.CLOCK]
        if not clocks:
            return None
        is_range = len(clocks) > 1 and cues.starts[clocks[-1]] - cues.ends[clocks[-2]] <= 1
        cue = clocks[-2 if is_range else -1]
        return time(int(cues.hours[cue].argmax()), int(cues.minutes[cue]))
