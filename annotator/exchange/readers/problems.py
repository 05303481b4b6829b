"""Why something is left out, and the error that becomes a refusal."""

from django.utils.translation import gettext_lazy as _

LEFT_OUT_REASONS = {
    "draft": _("Drafts"),
    "scheduled": _("Scheduled posts"),
    "private": _("Private posts"),
    "password": _("Password-protected posts"),
    "deleted": _("Deleted posts"),
    "comment": _("Readers' comments and trackbacks"),
    "repost": _("Reposts of other people's posts"),
    "superseded": _("Earlier versions of edited posts"),
    "not_a_post": _("Menus, attachments and settings"),
    "empty": _("Files, posts and rows with no text"),
    "not_text": _("Images, styles and other files that hold no entries"),
    "sheet": _("Sheets that are hidden or have no text column"),
    "time": _("Posting times that could not be read (the posts were kept)"),
    "labels": _("Label columns that hold no time slots (the texts were kept)"),
    "heading": _("First rows that were read as headings, though they name no known column"),
    "emptied": _("Label cells that were emptied (the labels were kept)"),
    "entry_edits": _(
        "Edits to an entry's text, title, author, day or extra cells (it stays as it was stored)"
    ),
    "varying": _("Extra columns that differ between the sentences of one entry"),
    "lost_days": _("Days and times of sentences that have been split, joined or reworded"),
    "own_release": _("Entries of a release that was made from this corpus (their answers are here already)"),
    "days": _("Days and times that are not written as 2009-03-10 or 07:30 (the stored ones were kept)"),
}
# With these, only a detail was left out, not an entry.
DETAILS = frozenset(
    {"time", "labels", "heading", "emptied", "entry_edits", "varying", "days", "lost_days", "own_release"}
)


class UnreadableError(Exception):
    """A file, row or cell cannot be read. The message is for the user."""


class NotTextError(UnreadableError):
    """A file is of a kind that holds no entries, which is no fault when a folder merely contains it."""


def shorten(value: str, length: int = 60) -> str:
    """A value from the user's file, cut to fit in a one-line message."""
    return " ".join(value[:length].split()) + ("…" if len(value) > length else "")
