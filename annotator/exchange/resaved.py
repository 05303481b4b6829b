"""Recognising a text after a spreadsheet has opened it and saved it again."""

import math
import re
import unicodedata
from collections.abc import Hashable
from functools import cache

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = re.compile(f"({'|'.join(_MONTHS)})[a-z]*")
_UNIT = rf"[-+/.,:%$¥\\()年月日時分秒火水木金土曜]|{_MONTH.pattern}|[ap]m|午[前後]|明治|大正|昭和|平成|令和|[mtshre]"
_VALUE = re.compile(rf"(?:{_UNIT})*+[0-9](?:[0-9]|{_UNIT})*+")
_LONGEST_VALUE = 40
_SCIENTIFIC = re.compile(r"[0-9](?:\.[0-9]+)?e\+[0-9]{1,3}")
# What Windows writes in cp932 for a character that has no plainer form in Unicode.
_STAND_INS = {"—": "―", "¥": "\\", "‾": "~", "·": "・", "«": "≪", "»": "≫", "©": "c", "®": "R"}
_NOT_JAPANESE = re.compile("[^ぁ-んァ-ン一-龥]+")


def squeezed(text: str) -> str:
    """Spreadsheets change line ends, and people leave spaces."""
    return "".join(text.split())


@cache
def _in_cp932(character: str) -> str:
    return character.encode("cp932", "replace").decode("cp932")


def _same_in_cp932(cell: str, stored: str) -> bool:
    """What cp932 lacks, such as an emoji, has become one or two question marks, or a look-alike."""
    lost = {character for character in set(stored) if _in_cp932(character) != character}
    cell, longest, stored = squeezed(cell), 2 * len(stored), squeezed(stored)
    if not lost or not len(stored) <= len(cell) <= longest:
        return False
    if any(_in_cp932(character) == "?" for character in set(cell) - {"?"}):
        return False
    unsure = {"?", *lost}
    for character in lost:
        unsure.update(_in_cp932(character), unicodedata.normalize("NFKD", character))
        unsure.update(_STAND_INS.get(character, ""))
    without = dict.fromkeys(map(ord, unsure))
    return cell.translate(without) == stored.translate(without)


def _as_value(text: str) -> str | None:
    """Plainly spelled, if a spreadsheet may take it for a number, a day or a time."""
    if len(text) > _LONGEST_VALUE:
        return None
    plain = squeezed(unicodedata.normalize("NFKC", text)).lower()
    return plain if _VALUE.fullmatch(plain) else None


def _numbers(value: str) -> list[int]:
    months = [_MONTHS.index(name) + 1 for name in _MONTH.findall(value)]
    return [*map(int, re.findall("[0-9]+", value.replace(",", ""))), *months]


def _same_value(cell: str, stored: str) -> bool:
    """2022年1月 comes back as Jan-22, 3/8 as 3月8日 or 2024/3/8, and 007 as 7."""
    new, old = _as_value(cell), _as_value(stored)
    if new is None or old is None:
        return False
    if _SCIENTIFIC.fullmatch(new) and old.isdigit():
        return math.isclose(float(new), float(old), rel_tol=0.01)
    fewer, more = sorted(({_without_century(n) for n in _numbers(value)} for value in (new, old)), key=len)
    return fewer <= more


def _without_century(number: int) -> int:
    return number % 100 if 1900 <= number < 2100 else number


def alike(cell: str, stored: str) -> bool:
    """Whether a spreadsheet may have made `cell` of `stored`, with nobody editing it."""
    if cell == stored or (cell in ("TRUE", "FALSE") and cell == stored.upper()):
        return True
    return squeezed(cell) == squeezed(stored) or _same_in_cp932(cell, stored) or _same_value(cell, stored)


def rough_text(text: str) -> int:
    """A hash of the kana and kanji that outlast cp932: something to look a damaged text up by."""
    return hash(_NOT_JAPANESE.sub("", text).encode("cp932", "ignore"))


def rough_key(key: str) -> Hashable:
    """The same for an id and for what a spreadsheet makes of it, as 007 and 7. None if it would be left alone."""
    if value := _as_value(key):
        return tuple(_numbers(value))
    damaged = key.encode("cp932", "replace")
    return damaged.replace(b"?", b"") if b"?" in damaged else None
