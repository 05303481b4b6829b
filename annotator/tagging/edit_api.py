"""Splitting and joining sentences, marking dates, and undoing each."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator import db
from annotator.corpus.models import DATES, SENTENCES
from annotator.tagging import edits, queue, serializers, spans
from annotator.tagging.api import TaggingApi
from annotator.tagging.cards import Card, cards
from annotator.tagging.history import may_undo
from annotator.tagging.models import Edit

_MADE = serializers.MadeSerializer(many=True)


class EditApi(TaggingApi):
    pagination_class = None

    def handle_exception(self, exc: Exception) -> Response:
        if isinstance(exc, edits.UnconfirmedError):
            return Response({"detail": str(exc), "removing": exc.answer_ids}, 409)
        return super().handle_exception(exc)

    def edit(self, kind: str, make_plan: Callable[[], spans.Plan], removing: list[int] | None) -> list[Card]:
        with db.writing():
            locked = queue.lock(self.corpus, kind)
            plan = make_plan()
            if plan.changes_nothing:
                made, edit_id = [item.pk for item in plan.old], None
            else:
                edits.check_loss(self.access, plan.lost, removing)
                edit = edits.carry_out(locked, plan, self.access.name)
                made, edit_id = edit.made, edit.pk
        return [card | {"edit": edit_id} for card in cards(self.access, made)]


class MarkDate(EditApi):
    @extend_schema(request=serializers.SpanSerializer, responses=serializers.MadeSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Mark a missed date, or correct the span of the dates that this one overlaps."""
        entry = get_object_or_404(self.corpus.entries, pk=id)
        span = dict(self.valid(serializers.SpanSerializer, request.data))
        removing = span.pop("removing")
        return Response(self.edit(DATES, lambda: spans.plan_date(entry, **span), removing)[0])


class Split(EditApi):
    @extend_schema(request=serializers.SplitSerializer, responses=_MADE)
    def post(self, request: Request, id: int) -> Response:
        """Split a sentence in two. Its answers stay in the history."""
        entry, asked = self.item(id).entry, self.valid(serializers.SplitSerializer, request.data)
        return Response(
            self.edit(SENTENCES, lambda: spans.plan_split(entry, id, asked["at"]), asked["removing"])
        )


class Join(EditApi):
    @extend_schema(request=serializers.JoinSerializer, responses=_MADE)
    def post(self, request: Request, id: int) -> Response:
        """Join a sentence with the next. Their answers stay in the history."""
        entry, asked = self.item(id).entry, self.valid(serializers.JoinSerializer, request.data)
        made = self.edit(SENTENCES, lambda: spans.plan_join(entry, id, asked["following"]), asked["removing"])
        return Response(made)


class Undo(EditApi):
    @extend_schema(request=serializers.EditSerializer, responses=serializers.CardSerializer(many=True))
    def post(self, request: Request, id: int) -> Response:
        """Undo a split, a join or a marked date. Returns the items that come back, with their answers."""
        edit = get_object_or_404(Edit, pk=id, entry__corpus=self.corpus)
        removing = self.valid(serializers.EditSerializer, request.data)["removing"]
        if not may_undo(self.access, edit):
            raise PermissionDenied(_("Only a reviewer can undo someone else's change."))
        with db.writing():
            locked = queue.lock(self.corpus, edit.kind)
            reversal = edits.plan_reversal(get_object_or_404(Edit, pk=id))
            edits.check_loss(self.access, reversal.lost, removing)
            edits.reverse(locked, reversal, self.access.name)
        return Response(cards(self.access, edit.removed))
