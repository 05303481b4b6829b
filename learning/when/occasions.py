"""Whether a clock time belongs to tomorrow or to a habit, and so not to anything that happened."""

import re
from itertools import pairwise

from learning.slots.cues import ClockTime
from learning.text.tokens import Token, tokens_of

_REACH = 40  # characters on each side of the time
_BOOKING = 5  # characters after it
_OCCASION = re.compile("(?P<ahead>明日|あした|明朝|明晩|明後日|あさって)|いつも|普段|ふだん|毎[日朝晩週]")
_OWN_DAY = re.compile("今[日朝夜晩]|本日|昨[日夜晩]|きょう|けさ|きのう")
_PART = r"(?:[の ]?(?:朝|昼|夕方|夜|晩|午前|午後|[月火水木金土日]曜日?))*"
_NOTHING_BETWEEN = re.compile(rf"{_PART}(?:から|なら|[はもの、 ])*")
_COMPARED = re.compile("より|通り|どおり|と|の(?:よう|ごとく|如く|通り|とおり)")
# 明日の準備を and 明日に備えて, but not 明日の会議は, which is what the time is said of.
_OF_SOMETHING_ELSE = re.compile(rf"{_PART}+(?:[にへを用]|の(?![^をにでと、]*[はもが]))")
# From the time's last character. 9時に and 9時ごろ tell when something was done, unlike 9時集合 and 9時の便.
_ADVERBIAL = re.compile("[にらでろ頃ぎ](?!の)|. ?(?:に|から|まで|ごろ|頃|過ぎ|すぎ|[くぐ]らい|前に|、)(?!の)")
# 明日の歯医者を15時に入れた
_BOOKED = re.compile("に(?:入れ|取っ|とっ|ずらし|移し|早め|決め|し[たてま])")
_TO_BED = re.compile("[^、。]{0,6}?(?:寝|就寝|布団|ベッド|消灯)")
_CLAUSE_ENDS = frozenset({"が", "けれど", "から", "し"})
_FINITE = ("終止形", "連体形", "仮定形", "意志推量形", "命令形")
# 10時になった and 10時と聞いた are in the past, but 10時 is not.
_SETTLING = frozenset({"成る", "決まる", "決める", "変わる", "変える", "言う", "聞く", "伝える", "思う"})


def _ends_a_clause(tokens: list[Token]) -> bool:
    """With a reason or a contrast. After a mere 〜て, the same occasion goes on."""
    return any(
        (second.pos2 == "接続助詞" and second.lemma in _CLAUSE_ENDS)
        or (first.pos2 == "準体助詞" and second.surface in ("で", "に"))
        or (first.inflection.startswith("連体形") and second.lemma == "為")
        for first, second in pairwise(tokens)
    )


def _describes_a_thing(tokens: list[Token]) -> bool:
    """明日着る服, いつも行く店."""
    for first, second in pairwise(tokens):
        if first.surface == "は":
            break
        if first.inflection.startswith("連体形") and first.pos1 != "形容詞" and second.pos2 == "普通名詞":
            return True
    return False


def _predicate(tokens: list[Token]) -> list[Token]:
    """Up to the first word that has a tense. Empty if a copula comes first: 9時からなので早く寝た."""
    for index, token in enumerate(tokens):
        if token.lemma in ("だ", "です", "為") and token.surface != "に":
            break
        if token.pos1 in ("動詞", "助動詞") and token.inflection.startswith(_FINITE):
            return tokens[: index + 1]
    return []


def _was_done(tokens: list[Token], of_a_habit: bool) -> bool:
    """Whether the tokens from the time on tell of an action in the past. A habit's past is 〜ていた."""
    predicate = _predicate(tokens)
    verbs = [token.lemma for token in predicate if token.pos1 == "動詞"]
    if not verbs or predicate[-1].lemma != "た" or not _SETTLING.isdisjoint(verbs):
        return False
    chosen = any((first.surface, second.lemma) == ("に", "為る") for first, second in pairwise(predicate))
    went_on = verbs[-1] == "居る" or any(token.lemma == "てる" for token in predicate)
    return not (chosen or (of_a_habit and went_on))


def _governs(word: re.Match[str], clock: ClockTime) -> bool:
    text, is_habit = word.string, not word["ahead"]
    between = text[word.end() : clock.start]
    if _COMPARED.match(between) or _OWN_DAY.search(text, word.end(), clock.end):
        return False
    if _NOTHING_BETWEEN.fullmatch(between):
        return not (word[0] == "いつも" and between == "の")  # いつもの7時の電車に乗った
    if _OF_SOMETHING_ELSE.match(between):
        return between.endswith("を") and bool(_BOOKED.search(text, clock.end - 1, clock.end + _BOOKING))
    before = tokens_of(text[word.start() : clock.end])
    if _describes_a_thing(before):
        return False
    if _ends_a_clause(before) and (is_habit or _TO_BED.match(text, clock.end)):  # 明日は早いので22時就寝
        return False
    if not _ADVERBIAL.match(text, clock.end - 1):
        return True
    return not _was_done(tokens_of(text[clock.start : clock.end + _REACH]), is_habit)


def is_of_another_occasion(text: str, clock: ClockTime) -> bool:
    """明日は6時に出る and 毎朝6時に起きる, but not 明日の準備をして23時に寝た."""
    start = max(0, clock.start - _REACH)
    while word := _OCCASION.search(text, start, clock.start + 1):  # 明朝6時 shares its 朝 with the time
        if _governs(word, clock):
            return True
        start = word.end()
    return False
