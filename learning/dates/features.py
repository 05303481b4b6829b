"""What `best` sees of a date: its form, the text and tags around it, and the entry's other dates."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from learning.dates.find import FoundDate
from learning.dates.places import Place, places, runs
from learning.dates.words import fold
from learning.document import Document, Element, Layout
from learning.slots.hashing import Bag, hash_strings, keys
from learning.text.furniture import name_words

WINDOW = 16

_CUES = {
    "upkeep": "更新|投稿|掲載|作成|登録日|公開日|追記|修正|改[訂定]|記事|配信|執筆|追加|アップ|[Pp]ost|[Uu]pdate|[Mm]odified|[Pp]ublished|[Cc]reated|[Ee]dit",
    "rights": r"©|[Cc]opyright|COPYRIGHT|\([cC]\)|[Rr]ights|[Ss]ince",
    "archive": "アーカイブ|過去|月別|年別|バックナンバー|ログ|カレンダー|[Aa]rchive|ARCHIVE|[Cc]alendar",
    "news": "新着|お知らせ|ニュース|トピックス|最新|最近|更新履歴|関連|ランキング|[Nn]ew|NEW|[Tt]opics|TOPICS|[Rr]ecent",
    "reply": "コメント|トラックバック|返信|名前|さん|より:|[Cc]omment|[Tt]rack[Bb]ack|[Pp]ermalink| by | at |ID:",
    "event": "開催|日時|日程|期[間日限]|締め?切|〆切|発売|予定|開[始演場催講]|終了|実施|会[期場]|受付|募集|休[業館診み]|時点|現在|生まれ|撮影|から|まで",
    "history": "沿革|[略経学職]歴|年表|歴史|設立|創[業立]|卒業|入[学社]|修了|受賞|就任|誕生|生年|[Hh]istory|業績",
    "citation": r"pp?\.|[Vv]ol|No\.|論文|学会|研究|出版|発行|刊|著|誌|Proc|Journal|『|』",
}
_CUE = re.compile("|".join(f"(?:{source})(?P<{name}>)" for name, source in _CUES.items()))
_FOLLOWERS = re.compile(
    r"[\s,|@-]*(?:(?P<clock_range>\d\d?[:時]\d*分?\s?[~-])|(?P<clock>(?:at )?\d\d?:\d\d|\d\d時\d\d分)|(?P<hour>午[前後]|\d\d?時)"
    r"|(?P<count>[(\[]\d+件?[)\]]))"
)
_KINDS = re.compile(
    "(?P<kana>[ぁ-ん])|(?P<kanji>[一-龥々])|(?P<katakana>[ァ-ー])|(?P<digit>[0-9])|(?P<latin>[A-Za-z])"
    r"|(?P<open>[(\[【「『<〈])|(?P<close>[)\]】」』>〉])|(?P<stop>[。!?.])|(?P<comma>[、,])|(?P<colon>:)|(?P<space>\s)"
)
_HIRAGANA = re.compile("[ぁ-ん]")
_PADDED = re.compile(r"(?<!\d)0\d")
_HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6", "caption", "summary"))
_PART_NAMES = {
    "stamp": "date|time|day|posted|published|updated?|modified|meta|byline|timestamp|info",
    "list": "archives?|calendar|recent|news|topics|related|rank(?:ing)?|list|widget",
    "reply": "comments?|trackbacks?",
    "edge": "footer|foot|copyright|side|sidebar|nav|navi|menu",
    "prose": "content|contents|body|text|main|section",
}
_PART = re.compile("|".join(f"(?P<{name}>{source})" for name, source in _PART_NAMES.items()))


class Features(NamedTuple):
    """`markup` is empty for an entry with no layout. `run` numbers each date's run of like dates."""

    text: list[Bag]
    markup: list[Bag]
    run: NDArray[np.intp]


def _size(count: int) -> int:
    return count.bit_length()


@cache
def _kind(character: str) -> str:
    match = _KINDS.match(character)
    return (match.lastgroup or "") if match else "mark" if character else "edge"


@lru_cache(maxsize=4096)
def family_of(pattern: str) -> str:
    """Patterns that behave alike, so that a rare one borrows from the common ones."""
    first = pattern.partition("~")[0]
    if "YY" not in first:
        return "partial" if "MM" in first or "DD" in first else "relative"
    return "day" if "DD" in first else "month" if "MM" in first or "Month" in first else "year"


def _cues(text: str) -> set[str]:
    return {match.lastgroup or "" for match in _CUE.finditer(text)}


def _form(written: str, found: FoundDate) -> list[str]:
    family = family_of(found.pattern)
    style = "kanji" if written[-1:] in "年月日度" or "月" in written[:8] else "signs"
    names = ["bias", f"pattern {found.pattern}", f"family {family}", f"style {family} {style}"]
    names += [mark for mark in ("~", "(W)", "元号", "年度") if mark in found.pattern]
    if _PADDED.search(written):
        names.append(f"padded {style}")
    return names


def _line(text: str, found: FoundDate, place: Place, family: str) -> list[str]:
    before, after = (
        text[found.start - len(place.before) : found.start],
        text[found.end : found.end + len(place.after)],
    )
    left, right = before.rstrip(), after.lstrip()
    kinds = f"{_kind(left[-1:])} {_kind(after[:1])}"
    edges = f"{not left} {not right}"
    names = [
        f"left {_size(len(left))}",
        f"right {_size(len(right))}",
        f"left kind {_kind(left[-1:])}",
        f"right kind {_kind(after[:1])}",
        f"next kind {_kind(right[:1])}",
        f"kinds {kinds}",
        f"edges {edges}",
        f"edges {edges} {family}",
        f"prose {place.in_prose}",
        f"prose {place.in_prose} {family}",
        f"kana {_size(len(_HIRAGANA.findall(before + after)))}",
        f"stop {'。' in after}",
    ]
    if follower := _FOLLOWERS.match(text, found.end):
        names += [f"then {follower.lastgroup}"] * 2
    if not place.in_prose:
        names += [f"cue just before {cue}" for cue in _cues(text[max(0, found.start - 10) : found.start])] * 2
        names += [f"cue just after {cue}" for cue in _cues(after[:8])] * 2
        names += [f"cue in line {cue}" for cue in _cues(f"{before} {after}")]
        end = found.end + len(after)
        below = text[end : end + 80].lstrip().partition("\n")[0]
        names.append(f"below {not right} {_size(len(below))}")
        if not right:
            names += [f"cue below {cue}" for cue in _cues(below)]
    return names


def _age(day: date | None, today: date | None) -> str:
    if day is None or today is None:
        return "none"
    days = (today - day).days
    return "ahead" if days < -1 else "same" if days <= 1 else str(_size(days) // 2)


def _order(days: list[date]) -> str:
    steps = Counter((a < b) - (a > b) for a, b in pairwise(days))
    if steps[1] + steps[-1] < 2:
        return "none"
    return "rising" if steps[1] > 3 * steps[-1] else "falling" if steps[-1] > 3 * steps[1] else "mixed"


def _text_names(
    document: Document, text: str, dates: Sequence[FoundDate], where: list[Place], groups: list[list[int]]
) -> list[list[str]]:
    published = document.published.date() if isinstance(document.published, datetime) else document.published
    families = [family_of(found.pattern) for found in dates]
    newest = max(
        (d.first_day for d, f in zip(dates, families, strict=True) if f == "day" and d.first_day),
        default=None,
    )
    names = []
    for found, place, family in zip(dates, where, families, strict=True):
        own = _form(text[found.start : found.end], found) + _line(text, found, place, family)
        if not place.in_prose:
            own += [
                f"age {family} {_age(found.first_day, published)}",
                f"behind newest {family} {_age(found.first_day, newest)}",
                f"from top {_size(found.start) // 2}",
                f"from bottom {_size(len(text) - found.end) // 2}",
            ]
        if found.first_day and found.first_day.year < 1995:
            own.append("before the web")
        names.append(own)
    for run in groups:
        first, family = dates[run[0]], families[run[0]]
        if where[run[0]].in_prose:
            continue
        shared = [f"run {_size(len(run))}", f"run {len(run) > 2} {family}"]
        shared += [f"cue above {cue}" for cue in _cues(text[max(0, first.start - 30) : first.start])]
        if len(run) > 1:
            days = [day for i in run if (day := dates[i].first_day)]
            gaps = sorted(dates[b].start - dates[a].end for a, b in pairwise(run))
            shared += [f"order {_order(days)}", f"order {_order(days)} {family}"]
            shared += [f"gap {family} {_size(gaps[len(gaps) // 2]) // 2}"]
            shared += [f"years {family} {_size(max(days).year - min(days).year) if days else ''}"]
        for i in run:
            names[i] += shared
    return names


@lru_cache(maxsize=4096)
def _element_names(element: Element) -> tuple[list[str], list[str]]:
    words = name_words(element)[:12]
    return words, [match.lastgroup or "" for word in words if (match := _PART.fullmatch(word))]


def _markup_names(
    text: str, layout: Layout, dates: Sequence[FoundDate], where: list[Place]
) -> Iterator[list[str]]:
    elements, stretches = layout

    def tags_of(stretch: int) -> list[str]:
        element = elements[stretches[stretch].element]
        return [element.tag, elements[element.parent].tag]

    headings = [i for i in range(len(stretches)) if not _HEADINGS.isdisjoint(tags_of(i))]
    for found, place in zip(dates, where, strict=True):
        if place.stretch < 0:
            yield []
            continue
        stretch, family = stretches[place.stretch], family_of(found.pattern)
        tags = [elements[i].tag for i in place.ancestors]
        fills = (found.start - stretch.start <= 1) + 2 * (stretch.end - found.end <= 1)
        names = {"markup", f"tag {tags[0]}", f"tags {tags[:2]}", f"body {stretch.body}", f"fills {fills}"}
        names |= {
            f"body {stretch.body} {family}",
            f"fills {fills} {'a' in tags[:3]}",
            f"fills {fills} {family}",
        }
        names.add(f"rest {_size(max(0, stretch.end - stretch.start - found.end + found.start))}")
        names.update(f"under {tag}" for tag in tags[:5])
        if not place.in_prose:
            for depth, index in enumerate(place.ancestors):
                words, parts = _element_names(elements[index]._replace(parent=0))
                names.update(f"part {min(depth // 2, 2)} {part}" for part in parts)
                names.update(f"class {word}" for word in words if depth < 4)
            for side, other in (("previous", place.stretch - 1), ("next", place.stretch + 1)):
                if 0 <= other < len(stretches):
                    near = tags_of(other)
                    names |= {f"{side} tag {near[0]}", f"{side} link {'a' in near} {fills == 3}"}
                    names.add(f"{side} heading {not _HEADINGS.isdisjoint(near)}")
            if above := bisect_right(headings, place.stretch - 1):
                start, end, _, _ = stretches[headings[above - 1]]
                names.update(f"cue in heading {cue}" for cue in _cues(text[start : min(end, start + 20)]))
        yield sorted(names)


def named(names: Sequence[Sequence[str]], weight: float = 1.0) -> Bag:
    """A bag from each date's list of feature names."""
    numbers: dict[str, int] = {}
    ids = np.array([numbers.setdefault(name, len(numbers)) for own in names for name in own], np.intp)
    rows = np.repeat(np.arange(len(names)), [len(own) for own in names]).astype(np.intp)
    return Bag.of(len(names), rows, [keys("name", hash_strings(list(numbers)))[ids]], weight)


def window(text: str, found: FoundDate) -> str:
    """`WINDOW` characters on each side of a date, padded at the ends of the text."""
    before = text[max(0, found.start - WINDOW) : found.start].rjust(WINDOW, "\n")
    return before + text[found.end : found.end + WINDOW].ljust(WINDOW, "\n")


def _points(windows: Sequence[str]) -> NDArray[np.uint32]:
    """Code points, a row a window, with every digit a zero."""
    points = np.frombuffer("".join(windows).encode("utf-32-le", "surrogatepass"), np.uint32)
    is_digit = (points >= ord("0")) & (points <= ord("9"))
    return np.where(is_digit, np.uint32(ord("0")), points).reshape(len(windows), 2 * WINDOW)


def _adjacent_features(windows: Sequence[str]) -> Bag:
    two_back, back, on, two_on = _points(windows)[:, WINDOW - 2 : WINDOW + 2].T
    columns = [keys("-1", back), keys("-2", two_back, back), keys("+1", on), keys("+2", on, two_on)]
    return Bag.of(len(windows), np.arange(len(windows)), columns)


def pair_features(windows: Sequence[str]) -> Bag:
    """Each pair of characters on either side, in reading order, weighing less with distance."""
    points, count = _points(windows), len(windows)
    first = np.delete(np.arange(2 * WINDOW - 1), WINDOW - 1)
    pairs = keys(
        "pair", np.tile(first >= WINDOW, count), points[:, first].ravel(), points[:, first + 1].ravel()
    )
    weights = np.tile(0.8 * 0.9 ** np.abs(first - (WINDOW - 1)), count).astype(np.float32)
    return Bag.of(count, np.repeat(np.arange(count), len(first)), [pairs], weights)


def date_features(documents: Sequence[Document], dates: Sequence[Sequence[FoundDate]]) -> Features:
    text_names: list[list[str]] = []
    markup_names: list[list[str]] = []
    windows: list[str] = []
    run = np.zeros(sum(map(len, dates)), np.intp)
    for document, found in zip(documents, dates, strict=True):
        if not found:
            continue
        text, where, first = fold(document.text), places(document, found), len(windows)
        groups = runs(document, found, where)
        for group in groups:
            for i in group:
                run[first + i] = first + group[0]
        text_names += _text_names(document, text, found, where, groups)
        markup_names += _markup_names(text, document.layout or Layout(), found, where)
        windows += [window(text, one) for one in found]
    return Features(
        [named(text_names), _adjacent_features(windows), pair_features(windows)], [named(markup_names)], run
    )
