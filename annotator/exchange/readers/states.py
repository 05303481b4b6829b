"""What blog systems call a post's state, and the reason to leave out a post in it."""

_STATES = {
    **dict.fromkeys(("", "publish", "published", "public", "live", "release", "公開"), ""),
    **dict.fromkeys(("draft", "auto-draft", "pending", "review", "hold", "下書き"), "draft"),
    **dict.fromkeys(("future", "scheduled", "予約", "予約投稿"), "scheduled"),
    **dict.fromkeys(("private", "非公開"), "private"),
    **dict.fromkeys(("trash", "trashed", "soft_trashed", "deleted"), "deleted"),
}


def why_hidden(state: str, unknown: str = "private") -> str:
    """A key of `LEFT_OUT_REASONS`, or "" for a published post.

    In a blog's export, a state not known here may well be hidden. In a table or front matter, it is more
    likely the writer's own note, such as "done".
    """
    return _STATES.get(state.strip().casefold(), unknown)
