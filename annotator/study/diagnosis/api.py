"""Agreement, confusion, people, majorities and rulings."""

from dataclasses import asdict
from typing import Any

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.views import CorpusApi
from annotator.corpus.models import ANSWERS
from annotator.study.diagnosis import majorities, people
from annotator.study.diagnosis import serializers as shapes
from annotator.study.diagnosis.agreement import agreement, pairs_in
from annotator.study.diagnosis.confusion import Confusion
from annotator.study.diagnosis.listing import listed, without_blind
from annotator.study.diagnosis.scope import Scope, scope_of
from annotator.study.diagnosis.votes import blind_votes
from annotator.tagging.history import overruled

_LISTED = shapes.ListedSerializer(many=True)


class DiagnosisApi(CorpusApi):
    read_role = write_role = Role.REVIEWER

    def asked(self, kind: str, shape: Any = shapes.ScopeQuerySerializer) -> tuple[Scope, dict[str, Any]]:
        query = self.valid(shape, self.request.query_params)
        return scope_of(self.corpus, kind, query["round"]), query

    def paged_items(self, scope: Scope, item_ids: Any, only: str | None = None) -> Response:
        return self.paged(item_ids, lambda page: [asdict(row) for row in listed(scope, page, only)])


class Agreement(DiagnosisApi):
    @extend_schema(parameters=[shapes.ScopeQuerySerializer], responses=shapes.AgreementSerializer)
    def get(self, request: Request, kind: str) -> Response:
        """Cohen's kappa and Krippendorff's alpha: in all, by part of the decision, by answer and by pair."""
        return Response(asdict(agreement(self.corpus, kind, self.asked(kind)[0].round_id)))


class ConfusionMatrix(DiagnosisApi):
    @extend_schema(parameters=[shapes.ConfusionQuerySerializer], responses=shapes.ConfusionSerializer)
    def get(self, request: Request, kind: str) -> Response:
        """How many items got each two blind answers, from two people."""
        scope, query = self.asked(kind, shapes.ConfusionQuerySerializer)
        counts = Confusion(blind_votes(scope), query["first"], query["second"]).counts()
        return Response({"answers": ANSWERS[kind], "counts": counts})


class ConfusionCell(DiagnosisApi):
    @extend_schema(parameters=[shapes.CellQuerySerializer], responses=_LISTED)
    def get(self, request: Request, kind: str) -> Response:
        """The items of one cell, but for those that you may yet be asked."""
        scope, query = self.asked(kind, shapes.CellQuerySerializer)
        cell = (shapes.answer_number(kind, query[side]) for side in ("row", "column"))
        item_ids = Confusion(blind_votes(scope), query["first"], query["second"]).item_ids(*cell)
        return self.paged_items(scope, without_blind(self.access, kind, item_ids))


class People(DiagnosisApi):
    @extend_schema(parameters=[shapes.ScopeQuerySerializer], responses=shapes.OverviewSerializer(many=True))
    def get(self, request: Request, kind: str) -> Response:
        """Each person's agreement with the others, and accuracy on gold."""
        scope = self.asked(kind)[0]
        found = people.overviews(scope, pairs_in(blind_votes(scope)), people.names_in(scope))
        return self.paged([asdict(one) for one in found], list)


class Person(DiagnosisApi):
    @extend_schema(parameters=[shapes.PersonQuerySerializer], responses=shapes.ProfileSerializer)
    def get(self, request: Request, kind: str) -> Response:
        """One person's pace, accuracy on gold, answers by kind, and agreement with each other person."""
        scope, query = self.asked(kind, shapes.PersonQuerySerializer)
        return Response(asdict(people.profile(self.access, scope, query["name"])))


class PersonAnswers(DiagnosisApi):
    @extend_schema(parameters=[shapes.PersonAnswersQuerySerializer], responses=_LISTED)
    def get(self, request: Request, kind: str) -> Response:
        """The items that one person answered, latest first."""
        scope, query = self.asked(kind, shapes.PersonAnswersQuerySerializer)
        name, show = query["name"], query["show"]
        return self.paged(
            people.answered_items(self.access, scope, name, show),
            lambda page: [asdict(row) for row in people.listed_answers(scope, name, show, page)],
        )


class Majorities(DiagnosisApi):
    @extend_schema(parameters=[shapes.ScopeQuerySerializer], responses=shapes.ProposalSerializer)
    def get(self, request: Request, kind: str) -> Response:
        """What settling all clear majorities would do."""
        return Response(shapes.ProposalSerializer(majorities.propose(self.asked(kind)[0])).data)

    @extend_schema(request=shapes.SettleMajoritiesSerializer, responses={201: shapes.SettledSerializer})
    def post(self, request: Request, kind: str) -> Response:
        """Settle the majorities that you were shown."""
        asked = self.valid(shapes.SettleMajoritiesSerializer, request.data)
        bulk, changed = majorities.settle(self.access, kind, asked["seen"], asked["reason"])
        return Response({**shapes.BulkSettlementSerializer(bulk).data, "changed": changed}, 201)


class MajorityItems(DiagnosisApi):
    @extend_schema(parameters=[shapes.ScopeQuerySerializer], responses=_LISTED)
    def get(self, request: Request, kind: str) -> Response:
        """The conflicts that have a clear majority."""
        scope = self.asked(kind)[0]
        return self.paged_items(scope, list(dict(majorities.clear_majorities(scope))))


class BulkSettlements(DiagnosisApi):
    serializer_class = shapes.BulkSettlementSerializer

    @extend_schema(responses=shapes.BulkSettlementSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Each time that majorities were settled, latest first."""
        return self.paged(self.corpus.bulk_settlements.order_by("-id"))


class UndoBulkSettlement(DiagnosisApi):
    @extend_schema(request=None, responses=shapes.UndoneSerializer)
    def post(self, request: Request, id: int) -> Response:
        """Take all its settlements back. An item settled again or marked as gold since keeps its label."""
        bulk = get_object_or_404(self.corpus.bulk_settlements, pk=id)
        return Response({"reopened": majorities.undo(self.access, bulk)})


class Overruled(DiagnosisApi):
    read_role = Role.ANNOTATOR

    @extend_schema(responses=_LISTED)
    def get(self, request: Request, kind: str) -> Response:
        """Where a reviewer settled on another answer than yours, and why. Latest first."""
        return self.paged_items(Scope(self.corpus, kind), overruled(self.access, kind), self.access.name)
