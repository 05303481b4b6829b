"""A guard in front of the HTML parser, whose time grows with the square of the depth of the markup."""

import re
from collections import Counter, defaultdict

# Browsers stop nesting at 512.
MAX_DEPTH = 4000
# The parser reopens each distinct unclosed <font> or <b> in every later paragraph.
MAX_UNCLOSED_STYLES = 200

_TAG = re.compile(
    r"<!--.*?(?:-->|\Z)|<(script|style|textarea)\b.*?(?:</\1|\Z)|<(/?)([a-z][^\s/<>]*+)[^<>]*+",
    re.DOTALL | re.IGNORECASE,
)
_NEVER_NESTS = re.compile(
    "a|area|base|body|br|col|embed|frame|head|hr|html|img|input|link|meta|option|param|source|tbody|td|th|tr"
    "|track|wbr"
)
_STYLE = re.compile("b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u")
_BLOCK = re.compile(
    "address|article|aside|blockquote|center|dd|details|dir|div|dl|fieldset|figure|footer|form|h[1-6]|header"
    "|li|main|menu|nav|ol|pre|section|table|ul"
)


class TooDeepError(ValueError):
    """The markup nests far deeper than any real page."""

    def __init__(self) -> None:
        super().__init__(
            f"The HTML nests more than {MAX_DEPTH} tags deep, "
            f"or leaves more than {MAX_UNCLOSED_STYLES} different styles unclosed."
        )


class _OpenTags:
    """The parser's stack of open elements, near enough to tell its height."""

    def __init__(self) -> None:
        self.names: list[str] = []
        self.places: defaultdict[str, list[int]] = defaultdict(list)
        self.blocks: list[int] = []

    def open(self, name: str) -> None:
        places = self.places[name]
        # These need no end tag: the next of their kind ends them.
        if name in ("p", "li", "dd") and places and places[-1] >= self.above_blocks() - 1:
            self.cut(places[-1])
        places.append(len(self.names))
        if _BLOCK.fullmatch(name):
            self.blocks.append(len(self.names))
        self.names.append(name)

    def close(self, name: str) -> None:
        if places := self.places[name]:
            self.cut(places[-1] if _BLOCK.fullmatch(name) else max(places[-1], self.above_blocks()))

    def above_blocks(self) -> int:
        return self.blocks[-1] + 1 if self.blocks else 0

    def cut(self, height: int) -> None:
        while len(self.names) > height:
            self.places[self.names.pop()].pop()
        while self.blocks and self.blocks[-1] >= height:
            self.blocks.pop()


def check_depth(html: str) -> None:
    """Raises `TooDeepError`, in time that is linear in the length of `html`."""
    tags = _OpenTags()
    styles: defaultdict[str, list[str]] = defaultdict(list)
    unclosed: Counter[str] = Counter()
    for match in _TAG.finditer(html):
        if not match[3]:
            continue
        closes, name = match[2], match[3].lower()
        name = "dd" if name == "dt" else name
        if name in ("td", "th") and tags.places["table"]:
            tags.cut(tags.places["table"][-1] + 1)
            styles.clear()
            unclosed.clear()
        elif _NEVER_NESTS.fullmatch(name):
            continue
        elif closes:
            tags.close(name)
            if styles[name]:
                unclosed -= Counter([styles[name].pop()])
        elif not (tags.places["svg"] and match[0].endswith("/")):
            tags.open(name)
            if _STYLE.fullmatch(name):
                styles[name].append(match[0])
                unclosed[match[0]] += 1
            if len(tags.names) > MAX_DEPTH or len(unclosed) > MAX_UNCLOSED_STYLES:
                raise TooDeepError
