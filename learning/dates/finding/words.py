"""The vocabulary of dates: names of months and weekdays, and relative words."""

import re
from collections.abc import Iterable

_FOLDED = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **str.maketrans("〜∼〰‐‑‒–—―−\u3000\xa0\t’‘○◯", "~~~-------   ''〇〇"),
}
_FOLDABLE = re.compile(f"[{''.join(map(chr, _FOLDED))}]+")


def fold(text: str) -> str:
    """One form for full-width characters, dashes and spaces. Unlike NFKC it keeps every offset."""
    return _FOLDABLE.sub(lambda match: match[0].translate(_FOLDED), text)


def any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


def _table(rows: dict[int, str]) -> dict[str, int]:
    return {word: value for value, words in rows.items() for word in words.split()}


_ENGLISH = "January February March April May June July August September October November December"
ENGLISH_MONTHS = {
    form: month for month, name in enumerate(_ENGLISH.split(), 1) for form in (name, name[:3])
} | {"Sept": 9}
WEEKDAYS = {
    spelling: weekday
    for names in ("月火水木金土日", "㈪㈫㈬㈭㈮㈯㈰", ("mon", "tue", "wed", "thu", "fri", "sat", "sun"))
    for weekday, spelling in enumerate(names)
}
SEASONS = {"春": 3, "夏": 6, "秋": 9, "冬": 12}

# Steps from the day of writing.
DAYS = _table(
    {
        -3: "一昨々日 一昨昨日 さきおととい さきおとつい",
        -2: "一昨日 一昨夜 一昨晩 おととい おとつい",
        -1: "昨日 昨夜 昨晩 昨夕 昨朝 きのう ゆうべ",
        0: "今日 本日 今朝 今夜 今晩 今夕 今宵 きょう けさ",
        1: "明日 明朝 明晩 明夜 あした あす",
        2: "明後日 あさって",
        3: "明々後日 明明後日 しあさって",
    }
)
WEEKS = _table({-2: "先々週 先先週", -1: "先週 昨週", 0: "今週", 1: "来週 次週", 2: "再来週 さ来週"})
MONTHS = _table(
    {-2: "先々月 先先月", -1: "先月 昨月 去月", 0: "今月 本月 当月", 1: "来月", 2: "再来月 さ来月"}
)
YEARS = _table(
    {
        -3: "一昨々年 一昨昨年",
        -2: "一昨年 おととし",
        -1: "去年 昨年 旧年",
        0: "今年 本年 ことし",
        1: "来年 明年",
        2: "再来年 さ来年 明後年",
    }
)
FISCAL_YEARS = _table(
    {-2: "一昨年度", -1: "昨年度", 0: "今年度 本年度 当年度", 1: "来年度 次年度", 2: "再来年度"}
)
NEAR_SEASONS = _table({-1: "昨", 0: "今 この 今年 今年の", 1: "来"})

# Steps from the date that was named last.
NEXT_DAYS = _table(
    {
        -2: "前々日 前前日",
        -1: "前日 前夜 前の日 前の晩",
        0: "同日 同夜 同じ日",
        1: "翌日 翌朝 翌晩 翌夜 次の日 あくる日 明くる日",
        2: "翌々日 翌翌日",
    }
)
NEXT_WEEKS = _table({-2: "前々週", -1: "前週 前の週", 0: "同週 その週 同じ週", 1: "翌週 次の週", 2: "翌々週"})
NEXT_MONTHS = _table(
    {-2: "前々月", -1: "前月 前の月", 0: "同月 その月 同じ月", 1: "翌月 次の月", 2: "翌々月"}
)
NEXT_YEARS = _table(
    {-2: "前々年", -1: "前年 前の年", 0: "同年 その年 同じ年", 1: "翌年 次の年 あくる年", 2: "翌々年"}
)
NEXT_FISCAL_YEARS = _table({-2: "前々年度", -1: "前年度", 0: "同年度 同じ年度", 1: "翌年度", 2: "翌々年度"})

# First and last day; 31 is the month's last.
MONTH_PARTS = {
    **dict.fromkeys(("上旬", "初旬", "初め", "始め", "はじめ", "初頭", "頭"), (1, 10)),
    **dict.fromkeys(("中旬", "半ば", "なかば", "中頃", "中ごろ"), (11, 20)),
    **dict.fromkeys(("下旬", "終わり"), (21, 31)),
    **dict.fromkeys(("末", "末日", "月末", "最終日", "最後の日", "晦日"), (31, 31)),
    **dict.fromkeys(("初日", "朔日", "最初の日"), (1, 1)),
    "前半": (1, 15),
    "後半": (16, 31),
}
# Months from the start of the year, and how many.
YEAR_PARTS = {
    **dict.fromkeys(("上半期", "上期", "前半", "前期"), (0, 6)),
    **dict.fromkeys(("下半期", "下期", "後半", "後期"), (6, 6)),
    **dict.fromkeys(("初め", "始め", "はじめ", "初頭", "初", "始", "年始", "年初", "当初", "正月"), (0, 1)),
    **dict.fromkeys(("暮れ", "終わり"), (11, 1)),
}
# Years from the start of the decade, and how many.
DECADE_PARTS = {"前半": (0, 5), "後半": (5, 5), "初め": (0, 3), "初頭": (0, 3), "半ば": (4, 3), "末": (7, 3)}
# Times of the year that stand for their month before a day: 正月の2日.
NAMED_MONTHS = _table({1: "正月 新年 年明け 年始 年初", 8: "お盆", 12: "年末 暮れ 年の瀬 師走"})
# Month and day.
NAMED_DAYS = {"元日": (1, 1), "元旦": (1, 1), "大晦日": (12, 31), "大みそか": (12, 31)}
FESTIVALS = {"七夕": (7, 7), "クリスマスイブ": (12, 24), "クリスマス": (12, 25)}
# Months and days.
LENGTHS = {
    "年": (12, 0),
    **dict.fromkeys(("か月", "ヶ月", "ケ月", "カ月", "ヵ月", "箇月", "ｹ月", "ｶ月", "月"), (1, 0)),
    **dict.fromkeys(("週間", "週"), (0, 7)),
    "日": (0, 1),
}
# Words that say which side of today a partial date lies on.
SIDES = _table(
    {
        -1: "去る さる この前の このまえの この間の こないだの 先日の 前の",
        1: "来る きたる 来たる 次の 今度の こんどの",
    }
)
