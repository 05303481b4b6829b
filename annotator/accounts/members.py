"""Changing a member."""

from typing import Any

from annotator import db
from annotator.accounts import links, names
from annotator.accounts.models import Link, Member


def change_member(member: Member, changes: dict[str, Any]) -> None:
    with db.writing():
        db.lock_table(Link)  # as joining does, which also takes a name
        name = changes.get("name", member.name)
        if name not in (member.name, names.free_name(member.corpus, member.user.username)):
            names.require_unclaimed(member.corpus, name)
        links.delete_dead()  # before rights come back
        Member.objects.filter(pk=member.pk).update(**changes)
        links.delete_dead()  # and once they are gone
    member.refresh_from_db()
