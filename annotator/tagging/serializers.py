"""The shapes of the tagging API."""

from typing import Any

from django.utils.translation import gettext as _
from rest_framework import serializers

from annotator.corpus.models import ANSWER_NAMES, ANSWERS, KINDS, Entry
from annotator.tagging.models import Flag
from annotator.tagging.work import Action

MOST_ACTIONS, MOST_HELD = 500, 100


def _id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=2**63 - 1, **options)


def _answer(**options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField(list(ANSWER_NAMES), allow_null=True, **options)


class ActionSerializer(serializers.Serializer):
    key = serializers.CharField(
        max_length=64, help_text="Any unique string. Sending it again changes nothing."
    )
    item = _id()
    answer = serializers.ChoiceField(
        [*ANSWER_NAMES, "skip"], allow_null=True, help_text="Null takes your answer or skip back."
    )
    settles = serializers.BooleanField(default=False, help_text="For reviewers: overrule the other answers.")
    suggestion = _answer(default=None, help_text="The suggestion that was shown, if any.")
    seconds = serializers.FloatField(default=None, allow_null=True, min_value=0, max_value=1e7)


class WorkSerializer(serializers.Serializer):
    actions = serializers.ListField(child=ActionSerializer(), default=list, max_length=MOST_ACTIONS)
    want = serializers.IntegerField(
        default=0, min_value=0, max_value=MOST_HELD, help_text="How many more to lease."
    )
    holding = serializers.ListField(
        child=_id(), default=list, max_length=MOST_HELD, help_text="Items you still hold."
    )
    release = serializers.ListField(
        child=_id(), default=list, max_length=MOST_HELD, help_text="Items to give back."
    )
    unskip = serializers.BooleanField(default=False, help_text="Bring back what you skipped.")


def read_action(kind: str, data: dict[str, Any]) -> Action:
    def index(name: str | None) -> int | None:
        if name is not None and name not in ANSWERS[kind]:
            raise serializers.ValidationError(
                {"actions": [_("“%(answer)s” is no answer for these.") % {"answer": name}]}
            )
        return None if name is None else ANSWERS[kind].index(name)

    skip = data["answer"] == "skip"
    value = None if skip else index(data["answer"])
    return Action(
        data["key"], data["item"], value, skip, data["settles"], index(data["suggestion"]), data["seconds"]
    )


class SuggestionSerializer(serializers.Serializer):
    answer = _answer()
    probability = serializers.FloatField()
    words = serializers.ListField(child=serializers.CharField(), help_text="The words that weighed most.")
    neighbour = serializers.CharField(allow_null=True, help_text="The sentence that it took its slot from.")


class StandingSerializer(serializers.Serializer):
    annotator = serializers.CharField()
    answer = _answer()
    settles = serializers.BooleanField()


class CardSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(KINDS)
    entry = serializers.IntegerField()
    entry_key = serializers.CharField()
    title = serializers.CharField()
    author = serializers.CharField()
    published = serializers.CharField()
    position = serializers.IntegerField()
    start = serializers.IntegerField(help_text="Offsets count code points in the entry's text.")
    end = serializers.IntegerField()
    body = serializers.BooleanField(help_text="False in a page's menus, side bars and footers.")
    before = serializers.CharField()
    text = serializers.CharField()
    after = serializers.CharField()
    first_day = serializers.DateField(allow_null=True)
    last_day = serializers.DateField(allow_null=True)
    like = serializers.ListField(
        child=serializers.IntegerField(), help_text="Unanswered dates of the same run."
    )
    suggestion = SuggestionSerializer(allow_null=True)
    audit = serializers.BooleanField(help_text="Drawn at random, to measure the model.")
    disputed_by = _answer(help_text="What a model that never saw the label predicts instead.")
    answers = StandingSerializer(many=True)
    label = _answer()  # type: ignore[assignment]


class OutcomeSerializer(serializers.Serializer):
    saved = serializers.ListField(child=serializers.CharField(), help_text="The keys that are now on disk.")
    refused = serializers.DictField(
        child=serializers.CharField(), help_text="Keys that can never be saved, and why."
    )
    items = CardSerializer(many=True)
    lost = serializers.ListField(child=serializers.IntegerField(), help_text="Items that you no longer hold.")
    state = serializers.ChoiceField(["open", "held", "skipped", "finished"])
    edition = serializers.IntegerField(help_text="Grows whenever a model reorders the queue.")


class EventSerializer(serializers.Serializer):
    annotator = serializers.CharField()
    at = serializers.DateTimeField()
    text = serializers.CharField()
    answer = _answer()
    suggestion = _answer()
    settles = serializers.BooleanField()
    current = serializers.BooleanField()
    note = serializers.CharField(allow_null=True)
    source = serializers.CharField()  # type: ignore[assignment]


class ItemSerializer(CardSerializer):
    history = EventSerializer(many=True)


class EntrySerializer(serializers.ModelSerializer):
    class Meta:
        model = Entry
        fields = ["id", "key", "author", "published", "title", "url", "sentence_count", "date_count"]


class WholeEntrySerializer(EntrySerializer):
    sentences = CardSerializer(many=True)
    dates = CardSerializer(many=True)

    class Meta(EntrySerializer.Meta):
        fields = [*EntrySerializer.Meta.fields, "text", "sentences", "dates"]


class SpanSerializer(serializers.Serializer):
    start = _id()
    end = _id()
    text = serializers.CharField(
        trim_whitespace=False, help_text="What stands there, as a check on the offsets."
    )


class SplitSerializer(serializers.Serializer):
    at = _id(help_text="The offset in the entry at which the second sentence begins.")


class FlagSerializer(serializers.ModelSerializer):
    class Meta:
        model = Flag
        fields = ["id", "item", "annotator", "note", "created"]
        read_only_fields = ["item", "annotator"]


class PairSerializer(serializers.Serializer):
    annotators = serializers.ListField(child=serializers.CharField())
    items = serializers.IntegerField()
    same = serializers.IntegerField()
    kappa = serializers.FloatField(allow_null=True)


class AgreementSerializer(serializers.Serializer):
    items = serializers.IntegerField()
    kappa = serializers.FloatField(allow_null=True)
    alpha = serializers.FloatField(allow_null=True)
    conflicts = serializers.IntegerField()
    pairs = PairSerializer(many=True)
