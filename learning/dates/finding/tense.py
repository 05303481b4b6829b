"""Whether a date is told as past or as still to come, from what it modifies."""

import re
from enum import Enum

_REACH = 120


class Tense(Enum):
    """How much a day of distance counts against a candidate before today, and against one after it.

    From `reach` days on, a candidate is about a year away, and tense alone does not pick it.
    """

    PAST = (1, 1000, 300)
    FUTURE = (1000, 1, 300)
    # 金曜の会議は長かった tells of the meeting, and only through it of the day.
    INDIRECT_PAST = (1, 7, 270)
    INDIRECT_FUTURE = (7, 1, 270)
    # 締切は金曜日です looks ahead, but 写真は先日の5月3日のものです does not.
    PRESENT = (3, 1, 300)
    NONE = (1, 1, 300)

    def __init__(self, behind: int, ahead: int, reach: int) -> None:
        self.behind, self.ahead, self.reach = behind, ahead, reach


_INDIRECT = {Tense.PAST: Tense.INDIRECT_PAST, Tense.FUTURE: Tense.INDIRECT_FUTURE}


_CLOSE = r"(?:[よねわぞか]|かな|のだ|んだ|のです|んです)*(?:[。!?.…♪」)\n]|\Z)"
_NOT_ONGOING = "(?<![てで]い)(?<![てで])"
_PLAIN_FORM = f"{_NOT_ONGOING}(?:[うくぐつぬぶむる]|(?<![でま])す)"
_REPORTED = (
    "そう[だでな]|らしい|はず|みたい|という(?:[のこ]|[一-龥])|との(?:連絡|知らせ|予報|発表|話)"
    "|(?:と|って)(?:[聞言知伝決教告]|[分わ]か|発表|連絡|報告|通知|約束|[^。、]{1,6}[聞言])"
)
_PREDICATE = re.compile(
    "(?P<PAST>"
    r"(?:[っしいきぎちりみびえけげせてでねべめれ見来寝出得着観似]た(?![いくめちりびだしま]|かっ|ら(?!しい))|[^なるたいう]んだ(?!ろ)"
    r"|済み|以来|^から[^。\n]{0,30}?[てで]い(?:る|ます)))"
    "|(?P<FUTURE>"
    r"(?:予定|つもり|見込み)(?![がはもをに]|だった|でした|通り|どおり|してい?(?:まし)?た)|ましょう|でしょう|だろう|ください|下さい"
    r"|[よおこごそとぼもろ]うと思|楽しみ(?!まし|だった|でした)|(?<![てで]い)(?<![てで]おり)(?<![てで])ま(?:す|せん(?!でし))"
    rf"|(?:する|れる|行う|行く)(?:こと|事|ので|から)|{_PLAIN_FORM}(?:(?:こと|事)(?:に[なし決]|[がを]決|とな)|{_REPORTED})"
    rf"|(?:だ|です)(?:と|って)[聞言知]|(?P<plain>{_PLAIN_FORM}){_CLOSE}|たい{_CLOSE})"
    rf"|(?P<PRESENT>です|だ{_CLOSE}|^まで{_CLOSE})"
    r"|(?P<NONE>[。!?\n])"
)

_WORD = "[一-龥々ァ-ーA-Za-z0-9]"
# What stands between a date and the noun that it modifies: 7月20日のライブ, 8月発売の本, 5月分の記録.
_OF_A_NOUN = re.compile(
    "(?:から|まで|分|号|付け?|発売|開催|公開|出発|発|開始|締切)?の(?![朝昼夕夜晩午深早]|こと|時|頃)"
)
# A clause with a verb of its own, inside a longer sentence: 金曜に来る客の布団を干した.
_INNER_CLAUSE = re.compile(
    rf"(?:に|から)(?:{_WORD}{{1,8}}[へでがをに])?(?:{_WORD}{{1,6}}(?:[あ-ん]{{0,2}}[るうすつむぶぐ]|(?<=[行開着届働聞書])く)|ある|やる)"
    f"(?<![てで]いる)(?<![にで]ある)(?<!という)(?<![でま]す)(?:ので|から|け[れど]|(?![前時際途])(?![0-9]){_WORD})"
)
# The date is what something was moved to or settled on: 6月28日に延びた.
_SETTLED_ON = re.compile(
    "(?:ま?で|から)?[にへと]?(?:正式に)?(?:延[び期長ば]|順延|変更|変わっ|決[ま定め]|確定|ずれ|ずら"
    "|[前後]倒|繰り[上下]|早ま|持ち越|迫っ"
    "|(?<=に)(?:な(?:った|りました)|し(?:た|ました))|(?<=[にへと])(?:設定|リスケ))"
)
_BOOKING = "予約|(?:予定|用事|面[接談]|会議|出張|仕事|合わせ)[がをも][入組決]|アポ|約束(?:[をが]?し|を取)"
_BOOKED_FOR = re.compile(f"(?:に|から|で)[^、]{{0,12}}?(?:{_BOOKING})(?!し(?:てい|てお|てあ|た{_WORD}))")
# What is done about a thing says nothing of the thing's day, but much of it is done only before, or only after.
_ABOUT = (
    (
        Tense.INDIRECT_FUTURE,
        re.compile(
            f"{_BOOKING}|チケット|切符|[空車売場]券|申し?込|応募|エントリー|当選|手配|準備|支度|計画|案内|招待|誘[わいっ]"
            "|に向け|に備え|[宿席便]を[取と押]|休[みを暇]{1,2}を?[取と申]"
        ),
    ),
    (
        Tense.INDIRECT_PAST,
        re.compile(
            "写真|思い出|出来事|[行戦加]記|日記|記録|感想"
            "|振り返|ふりかえ|まとめ|レポ|報告|反省|続き|様子|家計簿"
        ),
    ),
    (
        Tense.NONE,
        re.compile(
            "買[っいう]|購入|注文|頼[んみむ]|聞[いきく]|知[っりら]|書[いきく]"
            "|決[まめ定]|調べ|確認|公開|整理|集計|発表|紹介|載せ|アップ|について"
        ),
    ),
)


def tense_after(text: str, end: int) -> Tense:
    """The tense of the first predicate after `end`, unless the date belongs to something else."""
    rest = text[end : end + _REACH]
    predicate = _PREDICATE.search(rest)
    clause = rest[: predicate.end()] if predicate else rest
    if _SETTLED_ON.match(clause) or _BOOKED_FOR.match(clause) or _INNER_CLAUSE.match(clause):
        return Tense.FUTURE
    if of_a_noun := _OF_A_NOUN.match(clause):
        phrase = clause.partition("、")[0]
        for tense, wording in _ABOUT:
            if wording.search(phrase):
                return tense
    # Diaries tell the past in the plain present: 10日、京都へ行く。
    if predicate is None or (predicate["plain"] and rest.startswith(("、", ",", " "))):
        return Tense.NONE
    tense = Tense[predicate.lastgroup or "NONE"]
    return _INDIRECT.get(tense, tense) if of_a_noun else tense
