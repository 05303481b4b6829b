"""Numbers in digits or kanji."""

DIGITS = "0123456789"
KANJI_DIGITS = "〇一二三四五六七八九"
_KANJI_POWERS = {"十": 10, "廿": 20, "卅": 30, "百": 100, "千": 1000}
KANJI_NUMERALS = KANJI_DIGITS + "".join(_KANJI_POWERS)
NUMERALS = DIGITS + KANJI_NUMERALS


def number(numeral: str) -> int:
    """15, 十五, 一五, 二千十 or 元."""
    if numeral.isdecimal():
        return int(numeral)
    if numeral == "元":
        return 1
    total = digits = 0
    for character in numeral:
        if power := _KANJI_POWERS.get(character):
            total, digits = total + (digits or 1) * power, 0
        else:
            digits = digits * 10 + KANJI_DIGITS.index(character)
    return total + digits
