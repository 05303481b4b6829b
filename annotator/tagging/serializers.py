"""The shapes of the tagging API."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from rest_framework import serializers

from annotator.corpus.models import ANSWER_NAMES, ANSWERS, KINDS, Entry
from annotator.tagging.actions import Action, Seen
from annotator.tagging.models import Edit, Flag
from learning.text.storable import clean

MOST_ACTIONS, MOST_HELD, MOST_HINTED = 500, 100, 10


def _id(**options: Any) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=0, max_value=2**63 - 1, **options)


def _answer(**options: Any) -> serializers.ChoiceField:
    return serializers.ChoiceField(list(ANSWER_NAMES), allow_null=True, **options)


class StandingSerializer(serializers.Serializer):
    annotator = serializers.CharField(trim_whitespace=False)
    answer = _answer()
    settles = serializers.BooleanField()


class ActionSerializer(serializers.Serializer):
    key = serializers.CharField(
        max_length=64, help_text="Any unique string. Sending it again changes nothing."
    )
    item = _id()
    answer = serializers.ChoiceField(
        [*ANSWER_NAMES, "skip"], allow_null=True, help_text="Null takes your answer or skip back."
    )
    settles = serializers.BooleanField(default=False, help_text="For reviewers: overrule the other answers.")
    reason = serializers.CharField(
        default="", allow_blank=True, max_length=2000, help_text="With `settles`: why, for those overruled."
    )
    suggestion = _answer(default=None, help_text="The suggestion that was shown, if any.")
    seconds = serializers.FloatField(default=None, allow_null=True, min_value=0, max_value=1e7)
    seen = serializers.ListField(
        child=StandingSerializer(),
        default=None,
        allow_null=True,
        help_text="The item's `answers` as you saw them. The action is refused if it would override another.",
    )


class WorkSerializer(serializers.Serializer):
    actions = serializers.ListField(child=ActionSerializer(), default=list, max_length=MOST_ACTIONS)
    want = serializers.IntegerField(
        default=0, min_value=0, max_value=MOST_HELD, help_text="How many more to lease."
    )
    choose = serializers.ListField(
        child=_id(),
        default=list,
        max_length=MOST_HELD,
        help_text="Lease these, in place of the queue's next.",
    )
    holding = serializers.ListField(
        child=_id(), default=list, max_length=MOST_HELD, help_text="Items you still hold."
    )
    release = serializers.ListField(
        child=_id(), default=list, max_length=MOST_HELD, help_text="Items to give back."
    )
    unskip = serializers.BooleanField(default=False, help_text="Bring back what you skipped.")
    round = _id(
        default=None,
        allow_null=True,
        help_text="Lease from this round of yours, or with 0 from the open queue. By default your rounds come first.",
    )


class RoundQuerySerializer(serializers.Serializer):
    round = _id(default=None, help_text="Only this round's. 0 is the open queue.")


class UncheckedWorkSerializer(WorkSerializer):
    """Leaves the actions to `read_actions`, so that a wrong one does not take the others with it."""

    actions = serializers.ListField(default=list, max_length=MOST_ACTIONS)


class ReadActions(NamedTuple):
    valid: list[Action]
    refused: dict[str, str]


_ACTION = ActionSerializer()


def answer_index(kind: str, name: str) -> int:
    if name not in ANSWERS[kind]:
        raise serializers.ValidationError(_("“%(answer)s” is no answer for these.") % {"answer": name})
    return ANSWERS[kind].index(name)


def _read_action(kind: str, sent: Any) -> Action:
    def index(name: str | None) -> int | None:
        return None if name is None else answer_index(kind, name)

    data = _ACTION.run_validation(sent)
    skip, seen = data["answer"] == "skip", data["seen"]
    if seen is not None:
        seen = frozenset(Seen(a["annotator"], index(a["answer"]), a["settles"]) for a in seen)
    value = None if skip else index(data["answer"])
    return Action(
        data["key"],
        data["item"],
        value,
        skip,
        data["settles"],
        index(data["suggestion"]),
        data["seconds"],
        seen,
        data["reason"] if data["settles"] else "",
    )


def _in_words(detail: Any) -> str:
    if isinstance(detail, dict):
        return " ".join(f"{name}: {_in_words(part)}" for name, part in detail.items())
    return " ".join(map(_in_words, detail)) if isinstance(detail, list) else str(detail)


def read_actions(kind: str, sent: list[Any]) -> ReadActions:
    """An action with no usable key is refused under its place in the list, as `#0`."""
    read = ReadActions([], {})
    for place, one in enumerate(sent):
        try:
            read.valid.append(_read_action(kind, one))
        except serializers.ValidationError as error:
            key = one.get("key") if isinstance(one, dict) else None
            named = isinstance(key, str) and key and key.isprintable()
            read.refused[str(key) if named else f"#{place}"] = clean(_in_words(error.detail))
    return read


class SuggestionSerializer(serializers.Serializer):
    answer = _answer()
    probability = serializers.FloatField(allow_null=True)
    words = serializers.ListField(child=serializers.CharField(), help_text="The words that weighed most.")
    neighbour = serializers.CharField(allow_null=True, help_text="The sentence that it took its slot from.")
    by = serializers.CharField(allow_null=True, help_text="The outside set that it comes from.")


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
    retired = serializers.BooleanField(help_text="Split, joined or corrected since; it takes no answers.")
    before = serializers.CharField()
    text = serializers.CharField()
    after = serializers.CharField()
    first_day = serializers.DateField(allow_null=True)
    last_day = serializers.DateField(allow_null=True)
    run = serializers.IntegerField(
        allow_null=True, help_text="Shared by an entry's like dates, as in a list."
    )
    like = serializers.ListField(
        child=serializers.IntegerField(), help_text="Unanswered dates of the same run."
    )
    suggestion = SuggestionSerializer(allow_null=True)
    audit = serializers.BooleanField(help_text="Drawn at random, to measure the model.")
    blind = serializers.BooleanField(help_text="Other people's answers are hidden from you.")
    disputed_by = _answer(help_text="What a model that never saw the label predicts instead.")
    answers = StandingSerializer(many=True)
    label = _answer()  # type: ignore[assignment]


class OutcomeSerializer(serializers.Serializer):
    saved = serializers.ListField(child=serializers.CharField(), help_text="The keys that are now on disk.")
    refused = serializers.DictField(
        child=serializers.CharField(), help_text="Keys that were not saved, and why."
    )
    stale = serializers.DictField(
        child=CardSerializer(), help_text="For refused keys whose item has changed: the item as it is now."
    )
    items = CardSerializer(many=True)
    lost = serializers.ListField(child=serializers.IntegerField(), help_text="Items that you no longer hold.")
    state = serializers.ChoiceField(["open", "held", "skipped", "finished", "closed"])
    edition = serializers.IntegerField(help_text="Grows whenever a model reorders the queue.")
    round = serializers.IntegerField(help_text="The round that the items come from. 0 is the open queue.")
    guide = serializers.IntegerField(help_text="The version of the guide that is in force.")


class HintsQuerySerializer(serializers.Serializer):
    item = serializers.ListField(child=_id(), max_length=MOST_HINTED)


class CueSerializer(serializers.Serializer):
    start = serializers.IntegerField()
    end = serializers.IntegerField()


class NeighbourSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    end = serializers.IntegerField()
    answer = _answer()


class LikeDateSerializer(CueSerializer):
    id = serializers.IntegerField()
    text = serializers.CharField()


class HintsSerializer(serializers.Serializer):
    id = serializers.IntegerField()
    cues = CueSerializer(many=True, help_text="Words that tell a time, in and around a sentence.")
    neighbours = NeighbourSerializer(many=True, help_text="Labels nearby. None for a blind or held-out item.")
    region = serializers.CharField(
        allow_null=True, help_text="Where on the page a date stands, such as menu."
    )
    like = LikeDateSerializer(many=True, help_text="Unanswered dates of the same run.")
    copies = serializers.ListField(
        child=serializers.IntegerField(), help_text="Unanswered dates that repeat these on other pages."
    )


class EventSerializer(serializers.Serializer):
    annotator = serializers.CharField()
    at = serializers.DateTimeField()
    text = serializers.CharField()
    answer = _answer()
    suggestion = _answer()
    settles = serializers.BooleanField()
    current = serializers.BooleanField()
    note = serializers.CharField(allow_null=True)
    reason = serializers.CharField(help_text="Why it was settled so.")
    edit = serializers.IntegerField(
        allow_null=True, help_text="The id of an edit. If `current`, you may undo it."
    )
    action = serializers.ChoiceField([Edit.SPLIT, Edit.JOIN, Edit.MARK, "undo"], allow_null=True)
    source = serializers.CharField()  # type: ignore[assignment]


class TimedCardSerializer(CardSerializer):
    day = serializers.DateField(allow_null=True, help_text="An event's diary day, from 04:00 to 03:59.")
    time = serializers.CharField(allow_null=True, help_text="An event's clock time, as HH:MM.")
    either_half = serializers.BooleanField(
        help_text="The text leaves a.m. or p.m. open, so `time` follows the slot."
    )
    corrected = serializers.DictField(
        child=serializers.CharField(), help_text="Who corrected its `day`, its `time`, or a date's `days`."
    )


class ItemSerializer(TimedCardSerializer):
    history = EventSerializer(many=True)


class HistoryQuerySerializer(serializers.Serializer):
    settling = serializers.BooleanField(default=False, help_text="For reviewers: show answers given blind.")


class EntrySerializer(serializers.ModelSerializer):
    class Meta:
        model = Entry
        fields = ["id", "key", "author", "published", "title", "url", "sentence_count", "date_count"]


class EditSerializer(serializers.Serializer):
    removing = serializers.ListField(
        child=_id(),
        default=None,
        allow_null=True,
        help_text="Ids of the answers that may be removed. If more would be, a 409 lists them all as `removing`.",
    )


class MadeSerializer(CardSerializer):
    edit = serializers.IntegerField(allow_null=True, help_text="The edit that made it, if one was needed.")


class JoinSerializer(EditSerializer):
    following = _id(default=None, allow_null=True, help_text="The sentence that you saw after this one.")


class SpanSerializer(EditSerializer):
    start = _id()
    end = _id()
    text = serializers.CharField(
        trim_whitespace=False, help_text="What stands there, as a check on the offsets."
    )


class SplitSerializer(EditSerializer):
    at = _id(help_text="The offset in the entry at which the second sentence begins.")


class FlagSerializer(serializers.ModelSerializer):
    class Meta:
        model = Flag
        fields = ["id", "item", "annotator", "note", "created"]
        read_only_fields = ["item", "annotator"]
