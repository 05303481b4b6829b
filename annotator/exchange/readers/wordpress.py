"""WordPress's export format, WXR."""

import re
from collections.abc import Iterator

from annotator.exchange.readers import posts
from annotator.exchange.readers.file import File
from annotator.exchange.readers.states import why_hidden
from annotator.exchange.readers.xml_text import Xml
from annotator.exchange.records import LeftOut, Record, Refused, Source

# Plugins and readers fill these, with no care for XML.
_UNREAD = "wp:postmeta|wp:comment|category|description|excerpt:encoded|wp:post_name|wp:attachment_url"
_COMMENT = re.compile("<wp:comment>")
# WordPress's own shortcodes. Other words in square brackets are the writer's.
_SHORTCODE = re.compile(
    r"\[embed\b[^\[\]]*\][^\[\]]*\[/embed\]"
    r"|\[/?(?:wp_caption|caption|gallery|audio|video|playlist|embed|wpvideo|youtube|contact-form-7)\b[^\[\]]*\]"
)


def read(file: File) -> Iterator[Source]:
    yield Source(file.name, "WordPress", _records(file))


def _records(file: File) -> Iterator[Record]:
    xml = Xml(file)
    for number, span in enumerate(xml.posts, 1):
        item = xml.item(span, _UNREAD)
        if isinstance(item, Refused):
            yield item
            continue
        if reason := _why_left_out(item.fields):
            yield LeftOut(reason, span.line)
        else:
            yield from posts.read_post(_post(item.fields, span.line, number), file)
        if comments := len(_COMMENT.findall(xml.text, span.start, span.end)):
            yield LeftOut("comment", span.line, comments)
    xml.check_whole()


def _why_left_out(fields: dict[str, str]) -> str:
    if fields.get("wp:post_type", "post") not in ("post", "page"):
        return "not_a_post"
    return why_hidden(fields.get("wp:status", "")) or ("password" if fields.get("wp:post_password") else "")


def _post(fields: dict[str, str], line: int, number: int) -> posts.Post:
    in_utc = fields.get("wp:post_date_gmt")
    return posts.Post(
        row=line,
        key=fields.get("guid") or fields.get("link", ""),
        number=number,
        title=posts.plain_title(fields.get("title", "")),
        body=fields.get("content:encoded", ""),
        author=fields.get("dc:creator", ""),
        url=fields.get("link", ""),
        times=(f"{in_utc}Z" if in_utc else "", fields.get("wp:post_date", ""), fields.get("pubDate", "")),
        render=lambda body: posts.keep_lines(_SHORTCODE.sub("\n", body)),
    )
