"""The 19 types of sentence ending in the paper's table 3, matched on whole tokens."""

import re
from functools import lru_cache

import numpy as np

from learning.estimators.features import class_mask
from learning.slots.grammar import NOWHERE, SYMBOLS, last_places
from learning.text.tokens import Token, Tokens

# Patterns over `_symbol`s, each followed by a space. The one that starts earliest wins, and then the first listed.
_POLITE = "(ます |です )?"
_ENDINGS = {
    "question": "(か |かしら |け )",
    "request": f"(て )?(下さる |呉れる |為さる |動詞 ){_POLITE}命令 ",
    "wish": f"(たい |欲しい )(た )?{_POLITE}",
    "invitation": "(ます 意志 |ます ず か )",
    "guess": "((だ |です )意志 |か も (知れる (ない |ます ず ))?|筈 (だ |です )?|[にと] 違い 無い )",
    "hearsay": "(そう |らしい |と の 事 |と 言う )",
    "likeness": "(様 |みたい )",
    "will": "(意志 (と 思う (ます )?)?|積り |予定 )",
    "duty": "(べし |(ない |ず )(ば |て は |と )(成る |行く )(ない |ます ず )|(ない |ず )(ば |と )|なきゃ )",
    "reason": "(から |の だ から |の で |為 |訳 )",
    "opinion": f"(思う |考える |気 が 為る |感ずる ){_POLITE}",
    "ability": f"(出来る |られる ){_POLITE}",
    "past_state": f"(て 居る |てる ){_POLITE}た ",
    "past_assertion": "(だ |です |で 有る |形容詞 |無い )た ",
    "past": "た ",
    "state": f"(て 居る |てる |て 有る ){_POLITE}",
    "negation": "(ない |無い |ず )",
    "assertion": "(だ |です |で 有る )",
    "present": f"(動詞 |形容詞 |為る |有る |居る |行く |成る |言う ){_POLITE}",
}
_TRAILING = "((の )?(だ |です ))?(よ |ね |な |わ )*$"
_ENDING = re.compile(
    "(?<![^ ])(" + "|".join(f"(?P<{name}>{row})" for name, row in _ENDINGS.items()) + ")" + _TRAILING
)
_NAMED_WORDS = frozenset(re.findall(r"\w+", " ".join(_ENDINGS.values())))
_MOODS = {"意志推量形": "意志 ", "命令形": "命令 "}
_LAST_WORDS = 7


def _symbol(token: Token) -> str:
    """A function word or a word of the table is its lemma, and any other its class. A mood follows it."""
    named = token.pos1 in ("助詞", "助動詞") or token.lemma in _NAMED_WORDS
    if token.surface == "なきゃ" or (token.surface, token.lemma) == ("で", "だ"):
        return f"{token.surface} "
    return f"{token.lemma if named else token.pos1} {_MOODS.get(token.inflection, '')}"


@lru_cache(maxsize=4096)
def _type_of(symbols: str) -> str:
    match = _ENDING.search(symbols)
    return next(name for name in _ENDINGS if match[name]) if match else ""


def ending_types(tokens: Tokens) -> list[str]:
    """For each sentence the name of its type, or "" where it has none, as when it ends in a noun."""
    places = last_places(tokens, class_mask(tokens, lambda token: token.pos1 not in SYMBOLS), _LAST_WORDS)
    symbols = [*map(_symbol, tokens.types), ""]
    types = np.append(tokens.ids, NOWHERE)[np.column_stack(places[::-1])]
    return [_type_of("".join([symbols[i] for i in row])) for row in types.tolist()]
