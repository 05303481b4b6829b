"""Named clues to what a date is for, from the text: its form, its line, and the entry's other dates."""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import date
from functools import cache
from itertools import pairwise

from learning.dates.features import family_of
from learning.dates.finding.find import published_day
from learning.dates.finding.words import any_of
from learning.dates.places import Place
from learning.document import Document
from learning.inputs import FoundDate

# What the labelling guide says, as margins towards content. Training starts from these and corrects them.
PRIOR_WEIGHTS = {
    "family relative": 0.5,
    "prose True": 0.3,
    "heads prose": -0.9,
    "field upkeep": -0.2,
    "verb upkeep": -0.2,
    "field other": 0.1,
    "verb other": 0.1,
    "cue in line rights": -0.4,
    "then count": -0.2,
}
# A name that is repeated counts that many times, so its weight is held back less.
_TELLING, _DECISIVE = 2, 3

_CUES = {
    "upkeep": "更新 投稿 掲載 作成 登録日 公開日 追記 修正 改訂 改定 記事 配信 執筆 追加 アップ "
    "post update modified published created edit",
    "rights": "© copyright (c) rights since",
    "archive": "アーカイブ 過去 月別 年別 バックナンバー ログ カレンダー archive calendar",
    "news": "新着 お知らせ ニュース トピックス 最新 最近 更新履歴 関連 ランキング new topics recent",
    "reply": "コメント トラックバック 返信 名前 さん より: comment trackback permalink id:",
    "event": "開催 日時 日程 期間 期日 期限 締切 締め切 〆切 発売 予定 開始 開演 開場 開講 終了 実施 会期 会場 "
    "受付 募集 休業 休館 休診 休み 時点 現在 生まれ 撮影 から まで",
    "history": "沿革 略歴 経歴 学歴 職歴 年表 歴史 設立 創業 創立 卒業 入学 入社 修了 受賞 就任 誕生 生年 業績 history",
    "citation": "pp. vol no. 論文 学会 研究 出版 発行 刊 著 誌 proc journal 『 』",
}
_CUE_OF = {word: cue for cue, words in _CUES.items() for word in words.split()}
_CUE = re.compile(any_of(_CUE_OF))
_FOLLOWERS = re.compile(
    r"[\s,|@-]{0,6}(?:(?P<clock_range>\d\d?[:時]\d*分?\s?[~-])|(?P<clock>(?:at )?\d\d?:\d\d|\d\d時\d\d分)"
    r"|(?P<hour>午[前後]|\d\d?時)|(?P<count>[(\[]\d+件?[)\]]))"
)
# The name of the field that a date fills, on its own line or in the cell before: 更新日, 収容時期.
_FIELD = re.compile(
    r"(?:(?P<upkeep>(?:更新|投稿|掲載|作成|登録|公開|追記|補足|修正|改[訂定]|記入|執筆)(?:日時?|年月日)?"
    r"|(?i:posted|updated?|modified|published|created|edited|date)(?: on| at)?|©|\([cC]\))"
    r"|(?P<other>[一-龥]日|日[時程]|時期|期[間限日]|締め?切り?|〆切|設立|創[業立]|発[行売]|開催))[\W_]{0,5}\Z"
)
_VERB = re.compile(
    r"\W{0,2}(?:[0-9:]{4,8} ?)?に?(?:(?P<upkeep>更新|投稿|掲載|作成|追記|修正|改訂|記(?![一-龥])|(?i:up|by |posted))"
    r"|(?P<other>開催|発売|実施|生まれ|撮影|締切|予定|より|から|まで))"
)
_KINDS = re.compile(
    "(?P<kana>[ぁ-ん])|(?P<kanji>[一-龥々])|(?P<katakana>[ァ-ー])|(?P<digit>[0-9])|(?P<latin>[A-Za-z])"
    r"|(?P<open>[(\[【「『<〈])|(?P<close>[)\]】」』>〉])|(?P<stop>[。!?.])"
    r"|(?P<comma>[、,])|(?P<colon>:)|(?P<space>\s)"
)
_HIRAGANA = re.compile("[ぁ-ん]")
_PADDED = re.compile(r"(?<!\d)0\d")
_PROSE = re.compile("[ぁ-ん][。!]|[ぁ-ん]、")


def size(count: int) -> int:
    """0, 1, 2 to 3, 4 to 7 and so on count as one size each."""
    return count.bit_length()


@cache
def _kind(character: str) -> str:
    match = _KINDS.match(character)
    return (match.lastgroup or "") if match else "mark" if character else "edge"


def cues(text: str) -> set[str]:
    return {_CUE_OF[word] for word in _CUE.findall(text.lower())}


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
        f"left {size(len(left))}",
        f"right {size(len(right))}",
        f"left kind {_kind(left[-1:])}",
        f"right kind {_kind(after[:1])}",
        f"next kind {_kind(right[:1])}",
        f"kinds {kinds}",
        f"edges {edges}",
        f"edges {edges} {family}",
        f"prose {place.in_prose}",
        f"prose {place.in_prose} {family}",
        f"kana {size(len(_HIRAGANA.findall(before + after)))}",
        f"stop {'。' in after}",
    ]
    if follower := _FOLLOWERS.match(text, found.end):
        names += [f"then {follower.lastgroup}"] * _TELLING
    if field := _FIELD.search(text, max(0, found.start - 16), found.start):
        names += [f"field {field.lastgroup}"] * _DECISIVE
    if verb := _VERB.match(after):
        names += [f"verb {verb.lastgroup}"] * _DECISIVE
    if not place.in_prose:
        if _kind(left[-1:]) == "open" and _kind(right[:1]) == "close":
            names += [
                f"bracketed {len(left) == 1} {len(right) == 1}",
                f"bracketed after {_kind(left[-2:-1])}",
            ]
        names += [
            f"cue just before {cue}" for cue in cues(text[max(0, found.start - 10) : found.start])
        ] * _TELLING
        names += [f"cue just after {cue}" for cue in cues(after[:8])] * _TELLING
        names += [f"cue in line {cue}" for cue in cues(f"{before} {after}")]
        end = found.end + len(after)
        below = text[end : end + 80].lstrip().partition("\n")[0]
        names.append(f"below {not right} {size(len(below))}")
        is_day = "DD" in found.pattern and "~" not in found.pattern
        if is_day and len(left) < 2 and len(right) < 6 and not field and _PROSE.search(below):
            names.append("heads prose")
        if not right:
            names += [f"cue below {cue}" for cue in cues(below)]
    return names


def _age(day: date | None, today: date | None) -> str:
    if day is None or today is None:
        return "none"
    days = (today - day).days
    return "ahead" if days < -1 else "same" if days <= 1 else str(size(days) // 2)


def _order(days: list[date]) -> str:
    steps = Counter((a < b) - (a > b) for a, b in pairwise(days))
    if steps[1] + steps[-1] < 2:
        return "none"
    return "rising" if steps[1] > 3 * steps[-1] else "falling" if steps[-1] > 3 * steps[1] else "mixed"


def text_clues(
    document: Document, text: str, dates: Sequence[FoundDate], where: list[Place], groups: list[list[int]]
) -> list[list[str]]:
    published = published_day(document)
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
                f"from top {size(found.start) // 2}",
                f"from bottom {size(len(text) - found.end) // 2}",
            ]
        if found.first_day and found.first_day.year < 1995:
            own.append("before the web")
        names.append(own)
    for run in groups:
        first, family = dates[run[0]], families[run[0]]
        if where[run[0]].in_prose:
            continue
        shared = [f"run {size(len(run))}", f"run {len(run) > 2} {family}"]
        shared += [f"cue above {cue}" for cue in cues(text[max(0, first.start - 30) : first.start])]
        if len(run) > 1:
            days = [day for i in run if (day := dates[i].first_day)]
            gaps = sorted(dates[b].start - dates[a].end for a, b in pairwise(run))
            shared += [f"order {_order(days)}", f"order {_order(days)} {family}"]
            shared += [f"gap {family} {size(gaps[len(gaps) // 2]) // 2}"]
            shared += [f"years {family} {size(max(days).year - min(days).year) if days else ''}"]
        for i in run:
            names[i] += shared
    return names
