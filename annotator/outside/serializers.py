"""The bodies of the requests and replies about other models' sets."""

from rest_framework import serializers

from annotator.corpus.models import KINDS, SENTENCES
from annotator.jobs.api import JobSerializer
from annotator.outside.runs import CAUSES
from annotator.suggestions.models import LONGEST_NAME
from annotator.training.api import QualitySerializer

_USES = {
    "shown": "Its answer is the suggestion while tagging.",
    "disputes": "The queue asks first where it disagrees with our model.",
    "stands": "Its answers are the corpus's predictions. Items that it lacks keep our model's.",
}


class UsesSerializer(serializers.Serializer):
    shown = serializers.BooleanField(required=False, help_text=_USES["shown"])
    disputes = serializers.BooleanField(required=False, help_text=_USES["disputes"])
    stands = serializers.BooleanField(required=False, help_text=_USES["stands"])


class PairedSerializer(serializers.Serializer):
    name = serializers.CharField()
    theirs = serializers.FloatField(allow_null=True)
    ours = serializers.FloatField(allow_null=True)
    difference = serializers.FloatField(allow_null=True, help_text="The set's score less ours.")
    low = serializers.FloatField(allow_null=True, help_text="The ends of its paired 95% interval.")
    high = serializers.FloatField(allow_null=True)
    verdict = serializers.ChoiceField(["better", "worse", "unclear"])


class ComparisonSerializer(serializers.Serializer):
    version = serializers.IntegerField(help_text="Its number, or 0 for the starter.")
    live = serializers.BooleanField()
    items = serializers.IntegerField(help_text="The held-out items that both have answered.")
    scores = PairedSerializer(many=True)


class FailedEntrySerializer(serializers.Serializer):
    entry = serializers.IntegerField()
    entry_key = serializers.CharField()
    cause = serializers.ChoiceField(list(CAUSES))
    message = serializers.CharField()


class SuggestionSetSerializer(serializers.Serializer):
    id = serializers.IntegerField(source="set.pk")
    name = serializers.CharField(source="set.name")
    kind = serializers.ChoiceField(KINDS, source="set.kind")
    model = serializers.CharField(
        source="set.model", allow_blank=True, help_text="Empty if it came in files."
    )
    created = serializers.DateTimeField(source="set.created")
    shown = serializers.BooleanField(source="set.shown", help_text=_USES["shown"])
    disputes = serializers.BooleanField(source="set.disputes", help_text=_USES["disputes"])
    stands = serializers.BooleanField(source="set.stands", help_text=_USES["stands"])
    covered = serializers.IntegerField(help_text="How many of the `total` items it answers.")
    total = serializers.IntegerField()
    quality = QualitySerializer(allow_null=True, help_text="On the held-out items that it answers.")
    on_imported = QualitySerializer(allow_null=True, help_text="On the imported labels that it answers.")
    comparisons = ComparisonSerializer(many=True)
    job = JobSerializer(allow_null=True, help_text="The latest run of the language model.")
    failed = serializers.IntegerField(help_text="Entries whose last reply could not be used.")
    failures = FailedEntrySerializer(many=True, help_text="The first 20 of them.")


class SuggestionsUploadSerializer(serializers.Serializer):
    name = serializers.CharField(max_length=LONGEST_NAME)
    file = serializers.ListField(child=serializers.FileField(), allow_empty=False)
    preview = serializers.BooleanField(default=False, help_text="Report, and store nothing.")


class SuggestionsOutcomeSerializer(serializers.Serializer):
    stored = serializers.DictField(child=serializers.IntegerField(), help_text="Items answered, by kind.")
    with_probability = serializers.IntegerField()
    replaced = serializers.IntegerField(help_text="Items that had another answer in this set.")
    unanswered = serializers.IntegerField()
    refused = serializers.IntegerField()
    lines = serializers.ListField(child=serializers.CharField(), help_text="The report, in words.")


class RunSerializer(serializers.Serializer):
    model = serializers.CharField(max_length=LONGEST_NAME, help_text="Its name at the endpoint.")
    kind = serializers.ChoiceField(KINDS, default=SENTENCES)
    name = serializers.CharField(
        max_length=LONGEST_NAME, default="", allow_blank=True, help_text="Of the set; by default the model's."
    )
    limit = serializers.IntegerField(
        min_value=1, max_value=10**9, default=None, allow_null=True, help_text="Send at most so many entries."
    )


class AgreedRunSerializer(RunSerializer):
    address = serializers.CharField(
        required=False, help_text="As the plan gave it. Refused if it has changed."
    )


class RunPlanSerializer(serializers.Serializer):
    name = serializers.CharField()
    model = serializers.CharField()
    kind = serializers.ChoiceField(KINDS)
    address = serializers.CharField()
    entries = serializers.IntegerField()
    characters = serializers.IntegerField()
    items = serializers.IntegerField()
    too_long = serializers.IntegerField(help_text="Entries that will not be sent.")
    lines = serializers.ListField(child=serializers.CharField(), help_text="The same, in words.")
