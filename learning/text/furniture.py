"""Tells a page's body from its furniture: menus, side bars, footers and readers' comments."""

import re

from learning.document import Element, Layout

_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_FURNITURE_TAG = re.compile("nav|aside|footer|select|button|label|address|menu")
_FURNITURE_WORD = re.compile(
    r"\w*(?:menu|navi?|navigation|navbar|sidebar|footer|breadcrumbs?)|side(?:box|col|column|area|wrap|title)?|foot"
    "|masthead|banner|complementary|contentinfo|copyright|topicpath|pankuzu|pager|pagination|pagetop|widgets?"
    "|calendar|blogroll|ranking|related|recommend|share|sharing|social|sns|ads?|adsense|toc|skip"
    r"|comment(?!ary)\w*|cmt|disqus|respond|trackbacks?|refererlist|posted|bread|prevnext|skiplink\w*"
)
# Names of two words that each mean nothing alone.
_FURNITURE_NAME = re.compile(
    r"(?:page[-_]?top|topic[-_]?path|links-(?:left|right))(?![a-z])|to[-_]?top$", re.IGNORECASE
)
# These can outweigh a short post.
_FOLLOWS_POST = re.compile(
    r"(?:(?:post|entry|blog)[-_])?comments?(?:[-_]?(?:area|list|box|body|content))?|footer|sidebar",
    re.IGNORECASE,
)
_SIGNPOST = re.compile(
    r".{0,12}(?:本文へ(?:スキップ|移動|ジャンプ)?|(?:先頭|トップ|上部)[へに](?:戻る|もどる)?)|\W*[前次]の(?:記事|ページ)へ?\W*"
)
# Class names that describe the page around an element, or the post in it: has-sidebar, category-menu.
_DESCRIBES = re.compile(r"(?:has|with|without|no|is|layout|category|tag|page|template)[-_]", re.IGNORECASE)
_SITE_HEAD = re.compile(r"(?:site|global|blog|l|g)?[-_]?head(?:er)?(?:[-_]?(?:area|wrap\w*))?", re.IGNORECASE)
_POST = re.compile(r"\b(?:h-?entry|(?:entry|post|article)[-_]?(?:body|content|text))\b", re.IGNORECASE)
_GROUP = re.compile("div|ul|ol|dl|td|table|p|section|center")
_SMALL_PRINT = re.compile(r"©|\(c\) ?\d{4}|copyright\b|all rights reserved|powered by", re.IGNORECASE)
_LONGEST_SMALL_PRINT = 150
_FEWEST_MENU_LINKS = 3


def name_words(element: Element) -> list[str]:
    """The words of an element's id and classes: `sideBar entry-date` gives side, bar, entry, date."""
    return [word.lower() for word in _WORD.findall(f"{element.id} {element.classes}")]


def _named_as_furniture(element: Element, in_post: bool) -> bool:
    if _FURNITURE_TAG.fullmatch(element.tag):
        return True
    names = [name for name in (element.id, *element.classes.split()) if name and not _DESCRIBES.match(name)]
    if not in_post and (element.tag in ("header", "form") or any(map(_SITE_HEAD.fullmatch, names))):
        return True
    # A heading's id is made of its own words.
    is_heading = element.tag in ("h1", "h2", "h3", "h4", "h5", "h6")
    words = _WORD.findall(" ".join(names))
    named = any(_FURNITURE_WORD.fullmatch(word.lower()) for word in words) or any(
        map(_FURNITURE_NAME.match, names)
    )
    return named and not is_heading


def _follows_post(element: Element) -> bool:
    return any(map(_FOLLOWS_POST.fullmatch, (element.id, *element.classes.split())))


def mark_furniture(text: str, layout: Layout) -> Layout:
    """Furniture is named as such, or is mostly links. What holds `main` or most of the prose seldom is."""
    elements, stretches = layout
    linked, in_post = [False] * len(elements), [False] * len(elements)
    for i, element in enumerate(elements[1:], 1):
        linked[i] = linked[element.parent] or element.tag == "a"
        in_post[i] = (
            in_post[element.parent]
            or element.tag in ("article", "main")
            or bool(_POST.search(f"{element.id} {element.classes}"))
        )

    prose, link_text = [0] * len(elements), [0] * len(elements)
    links = [int(element.tag == "a") for element in elements]
    mains = [int(e.tag == "main" or e.id == "main") for e in elements]
    posts = [int(e.tag == "h1" or bool(_POST.search(f"{e.id} {e.classes}"))) for e in elements]
    small_print, signposts = set(), set()
    first_prose = len(elements)
    for start, end, i, _ in stretches:
        if elements[i].tag != "title":
            (link_text if linked[i] else prose)[i] += end - start
        if _SMALL_PRINT.search(text, start, end):
            small_print.add(i)
        elif linked[i] and _SIGNPOST.fullmatch(text, start, end):
            signposts.add(i)
        elif not linked[i] and elements[i].tag != "title" and (in_post[i] or "。" in text[start:end]):
            first_prose = min(first_prose, i)
    for i in range(len(elements) - 1, 0, -1):
        for counts in (prose, link_text, links, mains, posts):
            counts[elements[i].parent] += counts[i]

    furniture = [False] * len(elements)
    for i, element in enumerate(elements[1:], 1):
        if furniture[element.parent]:
            furniture[i] = True
        elif element.tag in ("nav", "aside", "footer") and not mains[i] and prose[i] < 0.9 * prose[0]:
            furniture[i] = True  # even on a page with little else, unless it was left open around the post
        elif i > first_prose and not (mains[i] or posts[i]) and _follows_post(element):
            furniture[i] = True
        elif element.tag not in ("body", "title") and not mains[i] and 2 * prose[i] <= prose[0]:
            is_menu = links[i] >= _FEWEST_MENU_LINKS and link_text[i] > 2 * prose[i]
            furniture[i] = (
                (is_menu and 4 * prose[i] <= prose[0] and bool(_GROUP.fullmatch(element.tag)))
                or (i in small_print and prose[i] < _LONGEST_SMALL_PRINT)
                or (i in signposts and prose[i] == 0)
                or _named_as_furniture(element, in_post[i])
            )
    return Layout(elements, tuple(s._replace(body=False) if furniture[s.element] else s for s in stretches))
