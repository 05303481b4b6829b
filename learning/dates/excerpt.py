"""The text around a date, with each word blanked in turn, to see which of them a model leans on."""

from dataclasses import dataclass

from learning.dates.finding.find import FoundDate
from learning.dates.finding.words import fold
from learning.document import Document
from learning.text.tokens import Token, tokenize

_REACH = 24
_BLANK = "〓"


def _is_word(token: Token) -> bool:
    is_plain = token.pos2 in ("数詞", "非自立可能") or token.surface in ("年", "月", "日")
    return token.surface == "©" or (
        token.pos1 in ("名詞", "動詞", "形容詞", "形状詞", "副詞") and not is_plain
    )


@dataclass(frozen=True)
class Excerpt:
    text: str
    date: FoundDate
    words: list[str]

    @classmethod
    def of(cls, document: Document, date: FoundDate) -> "Excerpt":
        start = max(0, date.start - _REACH)
        text = fold(document.text[start : date.end + _REACH])
        date = date._replace(start=date.start - start, end=date.end - start)
        tokens = tokenize([text[: date.start], text[date.end :]])
        return cls(
            text, date, list(dict.fromkeys(token.surface for token in tokens.types if _is_word(token)))
        )

    def variants(self) -> list[Document]:
        """The excerpt as it is, then without each of `words`."""
        start, end = self.date.start, self.date.end
        before, own, after = self.text[:start], self.text[start:end], self.text[end:]
        blanked = (
            own.join(side.replace(word, _BLANK * len(word)) for side in (before, after))
            for word in self.words
        )
        return [Document(text) for text in (self.text, *blanked)]
