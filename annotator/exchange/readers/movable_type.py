"""The Movable Type export format, which Hatena Blog, livedoor, FC2, Seesaa and Cocolog also write."""

import re
from collections.abc import Callable, Iterator

from django.utils.translation import gettext as _

from annotator.exchange.readers import posts
from annotator.exchange.readers.file import File
from annotator.exchange.readers.states import why_hidden
from annotator.exchange.records import LeftOut, Record, Refused, Source

# Writers draw rules with dashes too, so a row of them parts something only before one of the format's keys.
_POST_KEYS = "AUTHOR|TITLE|BASENAME|STATUS|DATE|CONVERT BREAKS"
_SECTIONS = r"BODY|EXTENDED BODY(?: PRIVATE)?|EXCERPT|KEYWORDS|TAGS|COMMENT|PING|CUSTOM FIELDS|CF50_\w+"
_KEY = "[A-Z][A-Z _]++"
_POST_END = re.compile(
    rf"^--------[ \t]*+(?:\n\s*+(?=(?:{_KEY}:.*\n){{0,20}}?(?:{_POST_KEYS}):)|\s*+\Z)", re.MULTILINE
)
_SECTION_END = re.compile(rf"^-----[ \t]*+(?:\n\s*+(?=(?:{_SECTIONS}):)|\s*+\Z)", re.MULTILINE)
_MARKDOWN_FILTER = re.compile("markdown|commonmark|gfm", re.IGNORECASE)
_FIELD = re.compile(rf"^({_KEY}):(.*)", re.MULTILINE)


def read(file: File) -> Iterator[Source]:
    yield Source(file.name, "Movable Type", _records(file))


def _records(file: File) -> Iterator[Record]:
    text = file.text()
    start, line, number = 0, 1, 0
    for end, following in [*(match.span() for match in _POST_END.finditer(text)), (len(text), None)]:
        if post := text[start:end].strip():
            number += 1
            if following is None and number > 1 and not post.endswith("-----"):
                yield Refused(_("The file ends in the middle of this post."), line)
            else:
                yield from _read_post(post, line, number, file)
        if following is not None:
            start, line = following, line + text.count("\n", start, following)


def _read_post(text: str, line: int, number: int, file: File) -> Iterator[Record]:
    head, *rest = _SECTION_END.split(text)
    fields = {name: value.strip() for name, value in _FIELD.findall(head)}
    sections = [section.partition(":")[::2] for section in rest]
    if reason := "password" if fields.get("PASSWORD") else why_hidden(fields.get("STATUS", "")):
        yield LeftOut(reason, line)
    else:
        render = _renderer(fields.get("CONVERT BREAKS", "0"))
        url = fields.get("UNIQUE URL", "")
        post = posts.Post(
            row=line,
            key=url or fields.get("BASENAME", ""),
            number=number,
            title=posts.plain_title(fields.get("TITLE", "")),
            body="\0".join(body.strip() for name, body in sections if name in ("BODY", "EXTENDED BODY")),
            author=fields.get("AUTHOR", ""),
            url=url,
            times=(fields.get("DATE", ""),),
            render=lambda body: "".join(f"<div>{render(part)}</div>" for part in body.split("\0") if part),
        )
        yield from posts.read_post(post, file, month_first=True)
    if comments := sum(name in ("COMMENT", "PING") for name, _body in sections):
        yield LeftOut("comment", line, comments)


def _renderer(convert_breaks: str) -> Callable[[str], str]:
    if _MARKDOWN_FILTER.search(convert_breaks):
        from annotator.exchange.readers.markdown import render

        return render
    return posts.keep_lines if convert_breaks in ("1", "default", "__default__") else posts.keep_lines_if_bare
