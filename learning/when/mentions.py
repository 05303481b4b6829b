"""The places where an entry says which day it is telling of, and how far each of them reaches."""

import re
from collections.abc import Iterator, Sequence
from datetime import date
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from learning.dates.finding.words import DAYS, NEXT_DAYS, any_of
from learning.inputs import FoundDate
from learning.labels import METADATA, NOT_A_DATE
from learning.numerals import KANJI_DIGITS, number


class Kind(Enum):
    DAY = auto()  # 5月3日, 土曜日
    FROM_TODAY = auto()  # 今日, 昨日
    FROM_SCENE = auto()  # 翌朝, 前日
    OF_TRIP = auto()  # 2日目
    PERIOD = auto()  # 先週, 8月10日から12日
    VAGUE = auto()  # 先日
    WAKING = auto()  # 目が覚めると
    NEW_TOPIC = auto()  # ところで


class Reach(Enum):
    CLAUSE = auto()  # 昨日買った本を読んだ: not the sentence's last event
    SENTENCE = auto()
    SCENE = auto()  # 土曜は海へ行った
    HEADING = auto()


class Mention(NamedTuple):
    """`step` counts days from today, the scene or the start of the trip."""

    start: int
    end: int
    kind: Kind
    reach: Reach
    first: date | None = None
    last: date | None = None
    step: int = 0
    at_night: bool = False  # 昨夜, which today's doings usually follow
    until_today: bool = False  # a 今日は soon after shows where the telling of this day ends


_REACH = 120  # characters
_FROM_TODAY, _FROM_SCENE = re.compile(any_of(DAYS)), re.compile(any_of(NEXT_DAYS))
_WORDS = re.compile(
    "(?P<VAGUE>先日|過日|この(?:前|まえ|あいだ)|こないだ|この間(?![にもず])|以前(?![かよのと])|昔(?![かなの話])|かつて|当時"
    "|あ[るの]日|(?:少し|ちょっと|だいぶ|ずいぶん|随分|しばらく|数日|何日か)前(?=[にの、])"
    "|(?:子供|子ども|学生|[小中高]学?校?生?)の(?:頃|ころ|時|とき)"
    "|連休|GW|ゴールデンウィーク|[春夏冬盆]休み|年末年始|最終日|ここ数日)"
    f"|(?P<OF_TRIP>初日|(?<![0-9])(?P<number>[1-9{KANJI_DIGITS[1:]}]) ?日目|(?i:day) ?(?P<english>[1-9])(?![0-9]))"
    "|(?P<NEW_TOPIC>(?<![^\\n。!?])ところで|話は?変わ|それはさておき|閑話休題)"
    "|(?P<WAKING>(?:(?<=[\\n。、は])朝?(?:起き[てたる]|目覚め|目が覚め|目を覚ま)|一夜明け|夜が明け))"
)
_PART_OF_DAY = r"(?: ?\([^()\n]{1,12}\) ?)?(?:の?(?:朝|昼|夕方|夜|晩|午前中?|午後|深夜|未明|お昼|こと|話))?"
_OF_SOMETHING_ELSE = re.compile(
    rf"{_PART_OF_DAY}+ ?(?:の(?![0-9 ]|[朝昼夕夜晩]|ランチ)|まで|より|ほど|以[来降上]"
    r"|と(?:同|違|別|は|比)|に(?:引き)?続|に比|分|付|版|号|ぶり|から[^。\n]*?[てで](?:い|る|た))"
)
_TOPIC = re.compile(rf"{_PART_OF_DAY}(?:は|も|、|,| |だけど|です|に?、)")
_PAST = r"(?:[っしいきぎちりみびえけげせてでねべめれ見来寝出観着]た|んだ)"
_NOUN = r"(?![時際後頃所事為訳])[一-龥ァ-ヶA-Za-z『「]"
# The day belongs to a clause that describes a thing, or gives a reason for what follows.
_INNER_CLAUSE = re.compile(rf"[^、。\n]{{0,24}}?{_PAST}(?:{_NOUN}|ばかり|やつ|もの|よう[にな]|とおり)")
_REASON = re.compile(r"[^。\n]*?[ただる](?:ので|から|ため|せい|おかげ|のだ?が|け[れど]|が)[^。\n]{6}")
_HAPPENED = re.compile(rf"[^。\n]*?(?:{_PAST}(?![いく])|[へに][。\n]|[てり]、?\n|の(?:こと|話))")
_THEN_TODAY = re.compile(r"[^。\n]*?た(?:ので|から|ため)[^。\n]*[うくぐつぬぶむる](?:。|\n|\Z)")
_WROTE = re.compile(rf"{_PART_OF_DAY}[ にも]*(?:書い|書き|述べ|紹介し)")
_OPENS_LINE = re.compile(r"(?:\A|\n)[^\w\n]*\Z")
_OPENS_SENTENCE = re.compile(r"(?:\A|[\n。!?])\W*(?:さて|で|そして|というわけで|ということで)?\W*\Z")
_ENDS_LINE = re.compile(rf"{_PART_OF_DAY}[^\w\n]*(?:\n|\Z)")
_LAST_NIGHT = re.compile("昨[夜晩]|ゆうべ|昨日[のはも]夜")
_TODAY = re.compile("(?:今日|本日|今朝)(?:[はも、]|で|だ)")
_MARGIN = 12


def _reach(text: str, start: int, end: int) -> Reach:
    limit, before = end + _REACH, text[max(0, start - _MARGIN) : start]
    if start > _MARGIN:
        before = "あ" + before  # or the cut would pass for the start of the text
    if _OPENS_LINE.search(before) and _ENDS_LINE.match(text, end):
        return Reach.SCENE
    if before.count("(") > before.count(")"):
        return Reach.CLAUSE
    if _OF_SOMETHING_ELSE.match(text, end, limit):
        return Reach.CLAUSE
    if _WROTE.match(text, end, limit):
        return Reach.CLAUSE
    if _TOPIC.match(text, end, limit):
        return Reach.CLAUSE if _THEN_TODAY.match(text, end, limit) else Reach.SCENE
    if _INNER_CLAUSE.match(text, end, limit) or _REASON.match(text, end, limit):
        return Reach.CLAUSE
    return Reach.SCENE if _OPENS_SENTENCE.search(before) else Reach.SENTENCE


def _reach_if_past(text: str, start: int, end: int) -> Reach:
    """土日は混む and 夏休みが終わる tell of no occasion, so the day being told goes on."""
    if _ENDS_LINE.match(text, end):
        return Reach.SCENE
    return _reach(text, start, end) if _HAPPENED.match(text, end, end + _REACH) else Reach.CLAUSE


def _reach_if_topic(text: str, start: int, end: int) -> Reach:
    """2日目は, but not 連載の2日目です."""
    opens = _OPENS_SENTENCE.search(text, max(0, start - _MARGIN), start)
    return _reach(text, start, end) if opens or _ENDS_LINE.match(text, end) else Reach.CLAUSE


_REACH_OF_WORD = {Kind.VAGUE: _reach_if_past, Kind.OF_TRIP: _reach_if_topic}


def _headings(text: str, dates: Sequence[FoundDate], answers: Sequence[int | None], posted: bool) -> set[int]:
    """The days that open a line and have text of their own under them. On consecutive lines they are a list.

    In an entry that was `posted` on a known day, a date before a title is a link to another entry.
    """
    opening = [
        (index, found)
        for index, found in enumerate(dates)
        if found.first_day == found.last_day
        and _OPENS_LINE.search(text, max(0, found.start - _MARGIN), found.start)
        and ((answers[index] == METADATA and not posted) or _ENDS_LINE.match(text, found.end))
        and answers[index] != NOT_A_DATE
    ]
    headings = {index for index, _ in opening}
    for (above, first), (below, second) in pairwise(opening):
        if text.count("\n", first.end, second.start) <= 1 and first.first_day != second.first_day:
            headings -= {above, below}
    return headings


def _of_dates(
    text: str, dates: Sequence[FoundDate], answers: Sequence[int | None], posted: bool
) -> Iterator[Mention]:
    headings = _headings(text, dates, answers, posted)
    for index, (start, end, _, first, last) in enumerate(dates):
        if answers[index] in (METADATA, NOT_A_DATE) and index not in headings:
            continue
        reach = _reach(text, start, end) if first == last else _reach_if_past(text, start, end)
        if word := _FROM_SCENE.match(text, start, end):
            yield Mention(start, end, Kind.FROM_SCENE, reach, first, last, NEXT_DAYS[word[0]])
        elif first != last:
            yield Mention(start, end, Kind.PERIOD, reach, first, last)
        elif word := _FROM_TODAY.match(text, start, end):
            at_night, until_today = _LAST_NIGHT.match(text, start), _TODAY.search(text, end, end + 4 * _REACH)
            step = DAYS[word[0]]
            yield Mention(
                start, end, Kind.FROM_TODAY, reach, first, last, step, bool(at_night), bool(until_today)
            )
        else:
            yield Mention(start, end, Kind.DAY, Reach.HEADING if index in headings else reach, first, last)


def _of_words(text: str) -> Iterator[Mention]:
    for match in _WORDS.finditer(text):
        kind = next(
            kind for kind in (Kind.VAGUE, Kind.OF_TRIP, Kind.WAKING, Kind.NEW_TOPIC) if match[kind.name]
        )
        reach = _REACH_OF_WORD.get(kind, lambda *_: Reach.SCENE)(text, *match.span())
        yield Mention(*match.span(), kind, reach, step=number(match["number"] or match["english"] or "1") - 1)


def mentions(
    text: str, dates: Sequence[FoundDate], answers: Sequence[int | None], posted: bool
) -> list[Mention]:
    """In reading order. `text` is folded. A word that leads up to a date, as in 先日の5月3日, gives way to it."""
    found = list(_of_dates(text, dates, answers, posted))
    taken = {at for mention in found for at in range(mention.start - 2, mention.end + 2)}
    found += (word for word in _of_words(text) if word.kind is Kind.NEW_TOPIC or word.end not in taken)
    return sorted(found, key=lambda mention: mention.start)
