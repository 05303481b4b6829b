"""The shapes of the diagnosis API. The pages read their addresses with the same ones."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from annotator.corpus.models import ANSWER_NAMES, ANSWERS, KINDS
from annotator.study.diagnosis.people import LISTS
from annotator.study.models import BulkSettlement


def _answer(**options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField(list(ANSWER_NAMES), **options)


def _figure(**options: Any) -> serializers.FloatField:
    return serializers.FloatField(allow_null=True, **options)


def _interval(of: str) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.FloatField(), allow_null=True, help_text=f"The 95% interval of {of}."
    )


def _name(**options: Any) -> serializers.CharField:
    return serializers.CharField(trim_whitespace=False, **options)


def answer_number(kind: str, name: str) -> int:
    if name not in ANSWERS[kind]:
        raise serializers.ValidationError(_("“%(answer)s” is no answer for these.") % {"answer": name})
    return ANSWERS[kind].index(name)


class ScopeQuerySerializer(serializers.Serializer):
    round = serializers.IntegerField(
        default=None,
        allow_null=True,
        min_value=0,
        max_value=2**63 - 1,
        help_text="A round's id, or 0 for what is outside any round. Without it, the whole corpus.",
    )


class ConfusionQuerySerializer(ScopeQuerySerializer):
    first = _name(
        default=None, allow_null=True, help_text="Whose answers are the rows. Without it, anyone's."
    )
    second = _name(default=None, allow_null=True, help_text="The same for the columns.")


class ReviewQuerySerializer(ConfusionQuerySerializer):
    kind = serializers.ChoiceField(KINDS, default=KINDS[0])
    changed = serializers.IntegerField(default=0, min_value=0)  # left alone by the settling that led here


class CellQuerySerializer(ConfusionQuerySerializer):
    row = _answer()
    column = _answer()


class PersonQuerySerializer(ScopeQuerySerializer):
    name = _name(help_text="The name on their answers.")


class PersonAnswersQuerySerializer(PersonQuerySerializer):
    show = serializers.ChoiceField(
        LISTS, default="all", help_text="`missed` is the gold that they got wrong."
    )


class PairSerializer(serializers.Serializer):
    annotators = serializers.ListField(child=serializers.CharField())
    items = serializers.IntegerField()
    same = serializers.IntegerField()
    kappa = _figure()
    interval = _interval("kappa")


class CoefficientsSerializer(serializers.Serializer):
    items = serializers.IntegerField()
    same = _figure(help_text="How often two people gave the same answer, from 0 to 1.")
    kappa = _figure(help_text="The mean over the pairs, weighted by their shared items.")
    alpha = _figure()
    interval = _interval("alpha")


class FigureSerializer(CoefficientsSerializer):
    name = serializers.CharField()


class AgreementSerializer(CoefficientsSerializer):
    conflicts = serializers.IntegerField()
    pairs = PairSerializer(many=True)
    aspects = FigureSerializer(many=True, help_text="`event` and `slot`; for dates, `date` and `role`.")
    answers = FigureSerializer(many=True, help_text="Each against the rest. `items` are those that got it.")


class ConfusionSerializer(serializers.Serializer):
    answers = serializers.ListField(child=_answer(), help_text="The order of the rows and columns.")
    counts = serializers.ListField(child=serializers.ListField(child=serializers.IntegerField()))


class OpinionSerializer(serializers.Serializer):
    annotator = serializers.CharField()
    answer = _answer(allow_null=True, help_text="Their answer now.")
    blind = _answer(allow_null=True, help_text="The one that counts towards agreement.")


class RulingSerializer(serializers.Serializer):
    annotator = serializers.CharField()
    answer = _answer()
    reason = serializers.CharField()
    by_majority = serializers.BooleanField()
    at = serializers.DateTimeField()


class ListedSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    entry = serializers.IntegerField()
    title = serializers.CharField()
    before = serializers.CharField()
    text = serializers.CharField()
    after = serializers.CharField()
    label = _answer(allow_null=True)  # type: ignore[assignment]
    answers = OpinionSerializer(many=True)
    rulings = RulingSerializer(many=True, help_text="Settlements. The last is the one in force.")


class AccuracySerializer(serializers.Serializer):
    items = serializers.IntegerField()
    right = serializers.IntegerField()
    interval = _interval("the share that is right")


class OverviewSerializer(serializers.Serializer):
    name = serializers.CharField()
    kappa = _figure(help_text="Against everyone who shared an item.")
    gold = AccuracySerializer(help_text="On gold that came unmarked among other items.")
    practice = AccuracySerializer()


class DaySerializer(serializers.Serializer):
    day = serializers.DateField()
    answers = serializers.IntegerField()
    seconds = _figure()


class ProfileSerializer(OverviewSerializer):
    answers = serializers.IntegerField()
    hidden = serializers.IntegerField(
        help_text="Answers to items that you may yet be asked. The next four counts leave them out."
    )
    by_answer = serializers.DictField(child=serializers.IntegerField())
    overruled = serializers.IntegerField()
    suggested = serializers.IntegerField(help_text="Answers given beside a suggestion.")
    accepted = serializers.IntegerField(help_text="Those that followed it.")
    seconds = _figure(help_text="The median for a recent answer.")
    days = DaySerializer(many=True)
    pairs = PairSerializer(many=True)


class ProposalSerializer(serializers.Serializer):
    count = serializers.IntegerField(help_text="How many would be settled.")
    by_answer = serializers.DictField(child=serializers.IntegerField())
    left = serializers.IntegerField(help_text="How many conflicts would remain.")
    seen = serializers.CharField(help_text="Send this back to settle just these.")


class SettleMajoritiesSerializer(serializers.Serializer):
    seen = serializers.CharField(help_text="From the proposal. What has changed since is left alone.")
    reason = serializers.CharField(
        default="", allow_blank=True, max_length=2000, help_text="For those who are overruled."
    )


class BulkSettlementSerializer(serializers.ModelSerializer):
    class Meta:
        model = BulkSettlement
        fields = ["id", "kind", "annotator", "count", "created", "undone_by", "undone_at"]


class SettledSerializer(BulkSettlementSerializer):
    changed = serializers.IntegerField(help_text="Items left alone, since they were no longer as shown.")

    class Meta(BulkSettlementSerializer.Meta):
        fields = [*BulkSettlementSerializer.Meta.fields, "changed"]


class UndoneSerializer(serializers.Serializer):
    reopened = serializers.IntegerField(help_text="Items that are conflicts again.")
