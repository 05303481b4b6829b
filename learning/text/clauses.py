"""Whether a clause is finished, judged by the words on either side of a mark or a line end."""

import re

from learning.text.tokens import Token, tokens_of

_WINDOW = 16
_PREDICATES = ("動詞", "形容詞", "助動詞")
_FINAL_FORMS = ("終止形", "連体形", "命令形", "意志推量形")

_QUOTING = frozenset({"と", "って", "っと", "っていう", "ってな", "なんて", "みたい"})
_PARTICLES = frozenset("の を が は に へ も や から まで より など だけ ほど くらい ぐらい 的".split())  # noqa: SIM905
_COPULAS = frozenset("で な だ だっ です でし らしい らしき らしく らしかっ っぽい っぽく っぽかっ".split())  # noqa: SIM905
_MAY_ATTACH = re.compile("|".join(sorted(_QUOTING | _PARTICLES | _COPULAS)))
ATTACHING_INITIALS = "".join(sorted({word[0] for word in _QUOTING | _PARTICLES | _COPULAS}))
# Conjunctions that are spelled like the particles above.
_OPENS_SENTENCE = re.compile(
    "と(?:は?[い言](?:え|っても|うものの)|なると|すると|すれば|にかく|もかく|もあれ|ころ|っ?ても|りあえず)"
    "|(?:と、?[いゆ言][うぅ]|って(?:[いゆ]う)?)(?:わけ|訳|ことで|事で|ことは|のも|より|か(?!ん))"
    "|と[、，](?![思言い書考聞])|なんて(?![思言書考聞]|こと[をも]|い[うっ]|[くぐ]らい|[、，])"
    "|[でがは][、，・…？?]|でも|では|がしかし|は[いてあぁ]|にしても|にも(?:かか|関)わらず|ほどなく"
    "|(?:な|です)?の[でに]|(?:な?のだ|だ|です)(?:が|から|けど|と|って|ね|よ)|(?:だった|でした)ら(?!し)|なら|なん[だで]"
)
_HEADING_OR_GREETING = re.compile(
    "(?:^(?:はじめ|始め|初め|おわり|終わり|さいご|最後)に|について|に関して|とは|こんにちは|こんばんは|^(?:それ)?では|お?元気で"
    "|はじめまして|初めまして|お大事に|ように|のに|かも|いつも|どうも)$"
)
_LEADS_IN = re.compile(
    "とっ?ても|すごく|かなり|ちょっと|少し|やっと|ようやく|めっちゃ|なんと|ついに|そして|それから"
)
_SETS_THE_DAY = frozenset({"今日", "昨日", "今朝", "昨夜", "先日", "今夜", "その後"})
_SUBORDINATING_NOUNS = frozenset({"あと", "後", "とき", "時", "ため"})
# After a noun that the writer is unsure of: 散歩？してきた, 掃除？というか片付け.
_AFTER_A_GUESS = re.compile("(?:と|って)いう(?:か|より)|し[たてま]|する")


def words_before(text: str, start: int, end: int) -> list[Token]:
    """The last few words of `text[start:end]`, read as if it ended there."""
    return tokens_of(text[max(start, end - _WINDOW) : end])


def words_after(text: str, start: int) -> list[Token]:
    return tokens_of(text[start : start + _WINDOW].partition("\n")[0])


def is_finished(words: list[Token]) -> bool:
    """Whether they end in a predicate that could end a sentence."""
    if not words:
        return False
    last = words[-1]
    if last.pos1 in _PREDICATES:
        return last.inflection.startswith(_FINAL_FORMS) and last.surface != "な"
    return last.pos2 == "終助詞" or last.pos1 == "感動詞"


def is_unfinished(words: list[Token]) -> bool:
    """Whether they end in a particle or a form that needs more to follow."""
    if not words:
        return False
    last = words[-1]
    if last.pos1 == "助詞":
        return (
            last.pos2 in ("格助詞", "係助詞", "接続助詞") or last.surface == "まで" or _is_possessive(words)
        )
    if last.pos1 == "助動詞":
        after_noun = len(words) > 1 and words[-2].pos1 not in _PREDICATES
        return last.surface in ("で", "に", "たら", "なら") or (last.surface == "な" and after_noun)
    return last.pos1 in ("連体詞", "接続詞") or (last.pos1 == "形容詞" and last.surface.endswith("く"))


def _is_possessive(words: list[Token]) -> bool:
    return len(words) > 1 and words[-1].surface == "の" and words[-2].pos1 not in _PREDICATES


def line_runs_on(line: str) -> bool:
    if line in _SETS_THE_DAY:
        return True
    if not ("ぁ" <= line[-1] <= "ん" or line[-1] in "後時") or _HEADING_OR_GREETING.search(line[-_WINDOW:]):
        return False
    words = words_before(line, 0, len(line))
    if _LEADS_IN.fullmatch(words[-1].surface) or is_unfinished(words):
        return True
    if len(words) > 1 and words[-1].pos1 == "動詞":
        return words[-1].inflection == "連用形-一般" and words[-2].pos1 == "助詞"
    return words[-1].surface in _SUBORDINATING_NOUNS and is_finished(words[:-1])


def attaches(text: str, start: int, mark: int, after: int) -> bool:
    """Whether the word at `after` cannot begin a sentence, and so belongs to what stands before `mark`."""
    if text[mark] in "？?" and _AFTER_A_GUESS.match(text, after):
        return not is_finished(words_before(text, start, mark))
    if not _MAY_ATTACH.match(text, after) or _OPENS_SENTENCE.match(text, after):
        return False
    # Read by itself, the rest tells the と of と思った from that of ともだち.
    word = words_after(text, after)[0].surface
    if word in _QUOTING:
        return True
    if word not in _PARTICLES and word not in _COPULAS:
        return False
    if word == "を" or (word in _PARTICLES and text[mark] not in "。｡．"):
        return True
    if word in _COPULAS and text[mark] in "。｡．":
        return False
    return not is_finished(words_before(text, start, mark))


def picture_is_a_word(before: list[Token], after: list[Token]) -> bool:
    """おいしい🍰食べた and ケーキ🍰食べた go on; ランチはパスタ🍝午後は買い物 does not."""
    if not before or not after:
        return False
    last, following = before[-1], after[0]
    begins_anew = following.pos3 == "副詞可能" or following.pos1 not in ("名詞", "動詞", "形容詞", "助動詞")
    if begins_anew or _first_particle(after) == "は":
        return False
    particles = {word.surface for word in before if word.pos1 == "助詞"}
    if last.pos1 == "形容詞":
        return following.pos1 == "動詞" or (following.pos1 == "名詞" and not particles & {"は", "が", "も"})
    if last.pos1 not in ("名詞", "接尾辞"):
        return False
    if following.pos1 == "助動詞" or following.lemma == "為る":
        return True
    # 到着 and 散歩 are predicates in themselves.
    return not last.pos3.startswith("サ変") and (following.pos1 == "動詞" or not particles)


def _first_particle(words: list[Token]) -> str:
    return next((word.surface for word in words if word.pos1 not in ("名詞", "接頭辞", "接尾辞")), "")
