"""What people type into a search box.

    パン 牛乳        both words             パン OR ごはん    either
    パン -屋         the first, without the second
    "パンを焼いた"   as written             *パン  パン*  *パン*   as written, also inside a word

Commas separate searches to compare. OR binds more tightly than a space.
"""

import re
import unicodedata
from typing import NamedTuple

MOST_COMPARED, MOST_TERMS = 5, 30
_PIECE = re.compile(
    r"""(?P<comma>[,、])
    | (?P<minus>[-−‐](?=[^\s,、]))?
      (?: (?P<before>\*?) (?: ["“”](?P<quoted>[^"“”]*)["“”] | 「(?P<bracketed>[^」]*)」 ) (?P<after>\*?)
        | (?P<word>(?:[^\s,、"“”「]|(?<=\d),(?=\d{3}(?!\d)))+)
        | (?P<unclosed>["“”「]) )""",
    re.VERBOSE,
)


class QueryError(ValueError):
    """`cause` is one of: quote, or, star, brackets, searches, terms."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause


class Term(NamedTuple):
    """An open end may fall inside a word. Only a term that is not `as_written` finds other forms."""

    text: str
    as_written: bool = False
    open_start: bool = False
    open_end: bool = False


class Query(NamedTuple):
    """A sentence matches if it has a term of each of `wanted`, and none of `unwanted`."""

    text: str
    wanted: tuple[tuple[Term, ...], ...] = ()
    unwanted: tuple[Term, ...] = ()

    @property
    def wanted_terms(self) -> list[Term]:
        return [term for choices in self.wanted for term in choices]


def _term(piece: re.Match[str]) -> Term:
    if piece["unclosed"]:
        raise QueryError("quote")
    if not (word := piece["word"]):
        text = (piece["quoted"] or piece["bracketed"] or "").strip()
        if not text:
            raise QueryError("quote")
        return Term(text, True, bool(piece["before"]), bool(piece["after"]))
    text = word.strip("*")
    if not text or "*" in text:
        raise QueryError("star")
    if "(" in text or ")" in text:
        raise QueryError("brackets")
    return Term(text, text != word, word[0] == "*", word[-1] == "*")


def _query(pieces: list[re.Match[str]]) -> Query:
    wanted: list[tuple[Term, ...]] = []
    unwanted: list[Term] = []
    last = ""
    for piece in pieces:
        if piece[0] == "AND":
            continue
        kind = "or" if piece[0] in ("OR", "|") else "unwanted" if piece["minus"] else "wanted"
        if "or" in (kind, last) and "wanted" not in (kind, last):
            raise QueryError("or")
        if kind == "unwanted":
            unwanted.append(_term(piece))
        elif kind == "wanted":
            wanted.append((*(wanted.pop() if last == "or" else ()), _term(piece)))
        last = kind
    if last == "or":
        raise QueryError("or")
    return Query(pieces[0].string[pieces[0].start() : pieces[-1].end()], tuple(wanted), tuple(unwanted))


def parse(text: str) -> list[Query]:
    """One query for each search to compare, and none for a blank text. Full-width signs count as plain ones."""
    parts: list[list[re.Match[str]]] = [[]]
    for piece in _PIECE.finditer(unicodedata.normalize("NFKC", text)):
        if piece["comma"]:
            parts.append([])
        else:
            parts[-1].append(piece)
    queries = [_query(pieces) for pieces in parts if pieces]
    if len(queries) > MOST_COMPARED:
        raise QueryError("searches")
    if sum(len(query.wanted_terms) + len(query.unwanted) for query in queries) > MOST_TERMS:
        raise QueryError("terms")
    return queries
