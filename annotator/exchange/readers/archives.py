"""A service's export holds themes, settings, photos' details and private records beside the posts."""

import re
from collections.abc import Collection
from typing import NamedTuple


class Archive(NamedTuple):
    """Where a file's path ends in `sign`, the paths in `extras` from that same folder hold no posts."""

    sign: str
    extras: str
    beside: str = ""  # a file that the folder must have too


_RELEASED = r"(?:train|dev|test)\.jsonl"
X_POSTS = r"tweets?(?:-part\d+)?\.js"

ARCHIVES = (
    # Google Takeout, which may translate its folders' names: whole, its Blogger folder, or one blog's folder.
    Archive(
        r"Blogger/(?:[^/]+/[^/]+/feed\.atom|Albums/.*)",
        r"(?:archive_browser|アーカイブ概要)\.html|Blogger/(?:Comments/|(?!.*\.atom$)).*",
    ),
    Archive(r"Blogs/[^/]+/feed\.atom", r"(?:Albums|Comments|Profile|Videos)/.*|Blogs/[^/]+/(?!.*\.atom$).*"),
    Archive(r"feed\.atom", r"theme-(?:classic|layouts)\.(?:html|xml)|(?:settings|followers)\.csv"),
    # X: whole, or its data folder, and the layout that it had until 2018.
    Archive(rf"data/{X_POSTS}", rf"Your archive\.html|assets/.*|data/(?!{X_POSTS}$).*"),
    Archive(X_POSTS, r"README\.txt|\w+_media/.*"),
    Archive(r"data/js/tweet_index\.js", r"index\.html|tweets\.csv|README\.txt|(?:css|img|js|lib)/.*"),
    # A release of our own, whose tables are read through its manifest.
    Archive(rf"entries/{_RELEASED}", rf"(?:README|GUIDE)\.md|\w+/{_RELEASED}", beside="release.json"),
    # Mastodon
    Archive(r"outbox\.json", r"(?:actor|likes|bookmarks)\.json|media_attachments/.*"),
)  # fmt: skip


def find_extras(paths: Collection[str]) -> set[str]:
    """Those of `paths` that belong to an export and hold none of its posts."""
    extras = set()
    for archive in ARCHIVES:
        sign, extra = re.compile(rf"(|.*/)(?:{archive.sign})"), re.compile(archive.extras)
        roots = {match[1] for match in map(sign.fullmatch, paths) if match}
        roots = {root for root in roots if not archive.beside or root + archive.beside in paths}
        for path in paths if roots else ():
            starts = [0, *(slash.end() for slash in re.finditer("/", path))]
            if any(path[:start] in roots and extra.fullmatch(path, start) for start in starts):
                extras.add(path)
    return extras
