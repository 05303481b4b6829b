"""Patterns for what ends a sentence in casual writing, and for the brackets that keep one from ending."""

import re

JAPANESE = "ぁ-んァ-ヶー一-龥々ｦ-ﾟ"

_PAIRS = ("「」", "『』", "（）", "()", "【】", "“”", "［］", "〈〉", "《》", "｢｣", "〝〟", "‘’")
CLOSERS = re.escape("".join(pair[1] for pair in _PAIRS))
# A bracket left open, or open for longer than any real quotation, protects nothing. After a digit, " is inches.
BRACKETED = "|".join(
    [
        *(f"{re.escape(pair[0])}[^{re.escape(pair)}]{{0,300}}+{re.escape(pair[1])}" for pair in _PAIRS),
        r'["＂”](?<!\d.)[^"＂”\n]{0,100}+["＂”]',
        r"'(?<![!-~].)(?![!-~])[^'\n]{1,100}+'",
    ]
)

# An emoji takes its skin tone, and the others that are joined to it.
PICTURE = "[♪♫☆★♡♥⭐\u2600-\u27bf\U0001f1e6-\U0001f1ff\U0001f300-\U0001faff][\ufe0e\ufe0f\u200d]*+"
# Faces, hearts, notes and sweat say how the writer feels. Other pictures may stand for a word.
FEELING = "[♪♫♡♥☺✨❗❣❤🎵🎶🥰-🥺💓-💟💢💤💦😀-🙏🤐-🤗🤣-🤯🩷🫠-🫨]"
# Stars, arrows and ticks also stand inside names and before the items of a list.
ORNAMENT = "[☆★☐-☒☛-☞✓-✘❶-➿]"

# Some characters show a face by themselves, and others only as a pair of eyes.
_PAIRS_OF_EYES = "|".join(f"{eye}[^()（）]?{eye}" for eye in map(re.escape, "TＴ・･@＠=＝+～〜~-ー."))
_EYES = rf"[\^＾´｀`ω∀▽∇дД_＿;；≧><＞＜*＊゜ﾟ￣°•˘◕]|{_PAIRS_OF_EYES}"
_FACE = (
    r"(?:[mｍヽヾ＼\\Σφ]|(?<![A-Za-z])o)?[(（]"
    r"(?:[笑泣汗爆涙怒謎嬉喜照驚]|[苦爆]笑|[冷滝]汗|号泣|白目"
    rf"|(?=[^()（）]{{0,12}}(?:{_EYES}))(?![^()（）]{{0,12}}[A-Za-z]{{2}}[a-z])"
    r"(?:[^()（）ぁ-んァ-ヶ一-龥\d]|[艸皿ノロつっ]|(?<=\^)[0-9０](?=\^)){1,14})"
    r"[)）](?:[ノﾉ／/ゞ]ｼ?|[mｍvob](?![a-z]))?"
)
# 笑 alone, not that of 笑う or 笑顔.
_LAUGH = (
    rf"[(（]?笑++(?![{JAPANESE}])|(?<!。)笑++(?![いうえおっわみむん顔声止点福談])"
    r"|(?<=[ぁ-ん！？!?。])[泣汗爆](?!\S)"
)
_BARE_FACE = r"[(（]?(?:\^[_-]?\^|＾＾)[;；]?|orz"
FLOURISH = rf"(?:{PICTURE}|{_FACE}|{_LAUGH}|[wｗ]++(?![A-Za-zａ-ｚ0-9.])|{_BARE_FACE})"
ELLIPSIS = r"[…‥]++|[・･.、]{3,}+"
