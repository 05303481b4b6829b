"""What `best` reads off a text before any learned weight is used: cues, their times, sentence features."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from learning.slots.cues import SLOT_OF_HOUR, Cues, find_cues
from learning.slots.hashing import Floats, hash_strings
from learning.slots.lexicon import Kind
from learning.slots.phrases import Phrases, Spellings
from learning.slots.timeline import Timeline, follow_time
from learning.text.parsed import Parsed
from learning.text.tokens import tokenize

_DAY_HEADING = re.compile(
    r"\W{0,3}(?:\d{4}[年/.-])?(?:[\d〇一二三四五六七八九十]{1,3}[月/])?第?[\d〇一二三四五六七八九十廿]{1,3}日"
    r"|\W{0,3}(?:\d{4}[/.-])?\d\d?[/-]\d\d?(?!\d)|\W{0,3}day ?\d",
    re.IGNORECASE,
)
# A cue is trusted less before these words, which make it a topic or a goal rather than the time of telling.
_WEAKENED_BY = hash_strings(["用", "型", "代", "向け", "まで", "迄"])
_UNTIL = hash_strings(["まで", "迄"])  # what lasts 朝まで happens in the hours before
_WEAKENING = 0.75
_UNREAL = 0.3


@dataclass(frozen=True)
class Reading:
    parsed: Parsed
    word_labels: Mapping[str, int]

    def __len__(self) -> int:
        return len(self.parsed)

    @cached_property
    def spellings(self) -> Spellings:
        return Spellings(self.parsed.tokens)

    @cached_property
    def marks(self) -> Cues:
        """Everything that the lexicon knows, whether or not it tells a time."""
        return find_cues(self.spellings, self.parsed.texts, self.word_labels)

    @cached_property
    def taught(self) -> NDArray[np.bool_]:
        """The tokens of words that a person has labelled. The label replaces whatever was learned of them."""
        tokens = self.parsed.tokens
        if not self.word_labels:
            return np.zeros(len(tokens.ids), bool)
        return Phrases(list(self.word_labels)).find(self.spellings).cover(tokens)

    def surface_at(self, places: NDArray[np.integer], rows: NDArray[np.integer]) -> NDArray[np.uint64]:
        """The hash of the token at each place, or 0 where that is outside the row's sentence."""
        tokens = self.parsed.tokens
        inside = (tokens.offsets[rows] <= places) & (places < tokens.offsets[rows + 1])
        return self.spellings.surface[tokens.ids[places * inside]] * inside

    @cached_property
    def cues(self) -> Cues:
        marks = self.marks
        unreal = np.zeros(len(marks), bool)  # 明日の朝, いつも夜は
        unreal[1:] = (
            np.isin(marks.kinds[:-1], (Kind.FUTURE, Kind.HABIT))
            & (marks.rows[1:] == marks.rows[:-1])
            & (marks.starts[1:] - marks.ends[:-1] <= 2)
        )
        following = self.surface_at(marks.ends, marks.rows)
        weakened, until = (
            np.isin(following, _WEAKENED_BY),
            np.isin(following, _UNTIL) & (marks.kinds == Kind.PLAIN),
        )
        hours = marks.hours.copy()
        opening = (hours[until] > 0) & (np.roll(hours[until], 1, axis=1) == 0)
        hours[until] = np.mean([np.roll(opening, -earlier, axis=1) for earlier in range(1, 5)], axis=0)
        trust = marks.trust * np.where(unreal, _UNREAL, np.where(weakened, _WEAKENING, 1)).astype(np.float32)
        return replace(marks, trust=trust, hours=hours).take(trust > 0)

    @cached_property
    def kinds(self) -> Floats:
        """1 where a sentence holds a word of a kind. A date that opens it counts as another day."""
        held = np.zeros((len(self), Kind.NOTHING), np.float32)
        held[self.marks.rows, self.marks.kinds] = 1
        held[
            [row for row, text in enumerate(self.parsed.texts) if _DAY_HEADING.match(text)], Kind.OTHER_DAY
        ] = 1
        return held

    @cached_property
    def scene(self) -> NDArray[np.intp]:
        """Context stays within a scene: an entry, or on a web page a run of body text or of its frame."""
        return np.cumsum(np.diff(self.parsed.entry * 2 + self.parsed.body, prepend=-1) != 0) - 1

    @cached_property
    def scene_starts(self) -> NDArray[np.intp]:
        return np.searchsorted(self.scene, self.scene)

    @cached_property
    def scene_ends(self) -> NDArray[np.intp]:
        return np.searchsorted(self.scene, self.scene, "right")

    @cached_property
    def breaks(self) -> NDArray[np.bool_]:
        return self.kinds[:, Kind.OTHER_DAY] + self.kinds[:, Kind.ASIDE] > 0

    @cached_property
    def timeline(self) -> Timeline:
        return follow_time(self.cues, self.scene_starts, self.breaks)

    @cached_property
    def cue_slots(self) -> Floats:
        """For each cue, the slots that it points to, times its trust."""
        return self.timeline.cues * self.cues.trust[:, None]

    @cached_property
    def deciding_cue(self) -> NDArray[np.intp]:
        """For each sentence its last trusted cue, as the last event decides, or -1."""
        timed_by_another = self.cues.tied() & (self.cues.kinds > Kind.MEAL)
        order = np.lexsort((np.minimum(self.cues.trust, 0.65) * ~timed_by_another, self.cues.rows))
        last = order[np.diff(self.cues.rows[order], append=-1) != 0]
        deciding = np.full(len(self), -1)
        deciding[self.cues.rows[last]] = last
        return deciding

    @cached_property
    def own_slots(self) -> Floats:
        return np.vstack([self.cue_slots, np.zeros((1, SLOT_OF_HOUR.shape[1]), np.float32)])[
            self.deciding_cue
        ]

    @cached_property
    def taught_slots(self) -> Floats:
        """`own_slots`, only where the deciding cue is a word that a person has labelled."""
        return self.own_slots * np.append(self.taught[self.cues.starts], False)[self.deciding_cue, None]

    @cached_property
    def title_slots(self) -> Floats:
        """For each sentence, the slots that its entry's title points to."""
        titles = [document.title for document in self.parsed.documents]
        cues = find_cues(Spellings(tokenize(titles)), titles, self.word_labels)
        slots = np.zeros((len(titles), SLOT_OF_HOUR.shape[1]), np.float32)
        np.maximum.at(slots, cues.rows, cues.hours @ SLOT_OF_HOUR * cues.trust[:, None])
        return slots.take(self.parsed.entry, axis=0)
