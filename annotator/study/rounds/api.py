"""Rounds and the versions of the guide."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.models import Role
from annotator.accounts.views import CorpusApi
from annotator.corpus.models import KINDS
from annotator.errors import RefusedError
from annotator.study.rounds import running, summary
from annotator.study.rounds.choosing import MOST_ITEMS, Choice
from annotator.tagging.api import TaggingApi
from annotator.tagging.guides import versions
from annotator.tagging.models import OPEN_QUEUE, Guide, Round
from annotator.tagging.places import open_rounds_of
from annotator.tagging.serializers import CardSerializer

MOST_SEATS = 20


def _names(**options: Any) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.CharField(trim_whitespace=False), max_length=1000, **options
    )


class NewRoundSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=100)
    people = _names(help_text="The names under which they answer.")
    seats = serializers.IntegerField(
        default=1, min_value=1, max_value=MOST_SEATS, help_text="How many answer each item."
    )
    size = serializers.IntegerField(min_value=1, max_value=MOST_ITEMS, help_text="At most so many items.")
    answered = serializers.BooleanField(
        default=False, help_text="Also take items that have answers. Not with `model`."
    )
    query = serializers.CharField(default="", allow_blank=True, max_length=200, help_text="For `search`.")
    writers = _names(default=list, help_text="For `writers`.")
    earlier = serializers.IntegerField(
        default=None,
        allow_null=True,
        min_value=0,
        max_value=2**63 - 1,
        help_text="For `again`: a closed round's id.",
    )
    source = serializers.ChoiceField(Round.SOURCES, default=Round.RANDOM)  # type: ignore[assignment]


class RoundChangeSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=100, required=False)
    people = _names(required=False)
    seats = serializers.IntegerField(min_value=1, max_value=MOST_SEATS, required=False)
    open = serializers.BooleanField(required=False)
    removed = serializers.BooleanField(required=False, help_text="False brings a removed round back.")


class RoundShareSerializer(serializers.Serializer):
    name = serializers.CharField()
    answers = serializers.IntegerField()
    taking_part = serializers.BooleanField()


class RoundAgreementSerializer(serializers.Serializer):
    items = serializers.IntegerField()
    kappa = serializers.FloatField(allow_null=True)
    alpha = serializers.FloatField(allow_null=True)
    interval = serializers.ListField(child=serializers.FloatField(), allow_null=True, help_text="Of alpha.")
    conflicts = serializers.IntegerField()


class OwnRoundSerializer(serializers.Serializer):
    id = serializers.IntegerField(help_text="0 is the open queue.")
    kind = serializers.ChoiceField(KINDS)
    name = serializers.CharField()


class RoundSerializer(OwnRoundSerializer):
    open = serializers.BooleanField()
    removed = serializers.BooleanField()
    chosen_by = serializers.CharField()
    seats = serializers.IntegerField()
    blind = serializers.BooleanField()
    items = serializers.IntegerField()
    done = serializers.IntegerField(help_text="Items that have all their answers, or a ruling.")
    people = RoundShareSerializer(many=True)
    short_of_people = serializers.BooleanField()
    guides = serializers.ListField(
        child=serializers.IntegerField(), help_text="The versions that it ran under."
    )
    agreement = RoundAgreementSerializer()
    created = serializers.DateTimeField(allow_null=True)
    closed = serializers.DateTimeField(allow_null=True)
    source = serializers.CharField()  # type: ignore[assignment]


class GuideSerializer(serializers.ModelSerializer):
    class Meta:
        model = Guide
        fields = ["number", "rules", "author", "created"]


class RoundApi(TaggingApi):
    read_role, write_role = Role.REVIEWER, Role.ADMIN
    serializer_class = RoundSerializer

    def round(self, kind: str, id: int) -> Round:
        return get_object_or_404(self.corpus.rounds, kind=kind, pk=id)


class Rounds(RoundApi):
    @extend_schema(operation_id="rounds_list", responses=RoundSerializer(many=True))
    def get(self, request: Request, kind: str) -> Response:
        """The open queue and every round, with progress and agreement."""
        return self.paged(summary.all_of(self.corpus, kind))

    @extend_schema(request=NewRoundSerializer, responses={201: RoundSerializer})
    def post(self, request: Request, kind: str) -> Response:
        """Start a round."""
        asked = dict(self.valid(NewRoundSerializer, request.data))
        name, people, seats = asked.pop("name"), asked.pop("people"), asked.pop("seats")
        asked["earlier"] = self.corpus.rounds.filter(kind=kind, pk=asked["earlier"]).first()
        round = running.start(self.corpus, kind, name, people, seats, Choice(**asked))
        return Response(RoundSerializer(summary.of_round(round)).data, 201)


class OneRound(RoundApi):
    def get(self, request: Request, kind: str, id: int) -> Response:
        """A round's progress and agreement."""
        found = (
            summary.of_queue(self.corpus, kind)
            if id == OPEN_QUEUE
            else summary.of_round(self.round(kind, id))
        )
        return Response(RoundSerializer(found).data)

    @extend_schema(request=RoundChangeSerializer)
    def patch(self, request: Request, kind: str, id: int) -> Response:
        """Change, close or reopen a round. The open queue can only be closed and reopened."""
        changes = self.valid(RoundChangeSerializer, request.data)
        if id != OPEN_QUEUE:
            running.change(self.round(kind, id), **changes)
        elif changes.keys() == {"open"}:
            running.set_queue_open(self.corpus, kind, changes["open"])
        else:
            raise RefusedError(
                _("The open queue can only be closed and reopened. Its overlap is in Settings.")
            )
        return self.get(request, kind, id)

    def delete(self, request: Request, kind: str, id: int) -> Response:
        """Close a round and take it off the lists. Its answers and labels stay."""
        running.change(self.round(kind, id), removed=True)
        return Response(status=204)


class RoundItems(RoundApi):
    @extend_schema(responses=CardSerializer(many=True))
    def get(self, request: Request, kind: str, id: int) -> Response:
        """A round's items, in the order of asking."""
        places = self.round(kind, id).places.filter(item__retired=False).order_by("rank", "id")
        return self.paged_cards(places.values_list("item_id", flat=True))


class OwnRounds(CorpusApi):
    serializer_class = OwnRoundSerializer

    @extend_schema(responses=OwnRoundSerializer(many=True))
    def get(self, request: Request, kind: str) -> Response:
        """The open rounds that you take part in."""
        return self.paged(open_rounds_of(self.access, kind))


class Guides(CorpusApi):
    serializer_class = GuideSerializer

    @extend_schema(responses=GuideSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Every version of the corpus's own rules, oldest first. Changing `rules` in its settings adds one."""
        return self.paged(versions(self.corpus))
