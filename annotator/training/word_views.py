"""The Words screen and its endpoints."""

from typing import Any

from django.http import HttpRequest
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.accounts.access import Access
from annotator.accounts.models import Role
from annotator.accounts.views import Context, CorpusApi, corpus_page
from annotator.corpus.models import SENTENCES, Item
from annotator.training import words
from annotator.training.versions import live_version
from annotator.training.words import Word
from learning.labels import SLOTS

_WORD_ANSWERS = (*SLOTS, "rejected")
_SHOWN, _SHOWN_PLAIN = 20, 8


class WordSerializer(serializers.Serializer):
    time_slot = serializers.ChoiceField(SLOTS)
    rank = serializers.IntegerField()
    word = serializers.CharField()
    p = serializers.FloatField(allow_null=True)
    entries = serializers.IntegerField()
    writers = serializers.IntegerField()
    plain = serializers.BooleanField(help_text="Whether it names a time of day outright.")
    built_in = serializers.BooleanField(
        help_text="Whether Itsugoro knew it as a cue before it read this corpus."
    )
    confirmed = serializers.BooleanField()
    examples = serializers.ListField(child=serializers.IntegerField(), help_text="Item ids.")


class WordLabelSerializer(serializers.Serializer):
    word = serializers.CharField(max_length=40)
    time_slot = serializers.ChoiceField(_WORD_ANSWERS)


class WordUndoSerializer(WordLabelSerializer):
    time_slot = serializers.ChoiceField(
        _WORD_ANSWERS, required=False, help_text="The label to undo. Refused if the word has another by now."
    )


class Words(CorpusApi):
    write_role = Role.ANNOTATOR

    @extend_schema(responses=WordSerializer(many=True))
    def get(self, request: Request) -> Response:
        """The words of each time slot: people's own, then the best of the rest. With `best`, plain words come last."""
        hidden: dict[str, Any] = {} if self.access.sees_all else {"examples": []}
        rows = [
            {"time_slot": slot, "rank": rank, **word._asdict(), **hidden}
            for slot, found in zip(SLOTS, words.word_lists(self.corpus), strict=True)
            for rank, word in enumerate(found, 1)
        ]
        return self.paged(rows, lambda page: WordSerializer(page, many=True).data)

    @extend_schema(request=WordLabelSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Confirm, move, add or reject a word."""
        label = self.valid(WordLabelSerializer, request.data)
        words.label_word(self.access, label["word"], _WORD_ANSWERS.index(label["time_slot"]))
        return Response(status=204)


class UndoWord(CorpusApi):
    write_role = Role.ANNOTATOR

    @extend_schema(request=WordUndoSerializer, responses={204: None})
    def post(self, request: Request) -> Response:
        """Undo a word's latest label."""
        label = self.valid(WordUndoSerializer, request.data)
        seen = _WORD_ANSWERS.index(label["time_slot"]) if "time_slot" in label else None
        words.undo_word_label(self.access, label["word"], seen)
        return Response(status=204)


def _parted(found: list[Word], only_new: bool) -> tuple[list[Word], list[Word]]:
    """The words that lead a slot's list, and the plain ones."""
    shown = [word for word in found if word.confirmed or not (only_new and word.built_in)]
    plain = [word for word in shown if word.plain and not word.confirmed]
    return [word for word in shown if word not in plain], plain


@corpus_page("training/words.html")
def page(request: HttpRequest, access: Access) -> Context:
    corpus, only_new = access.corpus, "only_new" in request.GET
    lists = words.word_lists(corpus)
    whole = [_parted(found, only_new) for found in lists]
    parts = (
        whole if "all" in request.GET else [(lead[:_SHOWN], plain[:_SHOWN_PLAIN]) for lead, plain in whole]
    )
    # Examples would give a slot away where tagging is blind.
    wanted = [i for lead, plain in parts for word in lead + plain for i in word.examples if access.sees_all]
    examples = Item.objects.only("entry").with_text().in_bulk(wanted)

    def with_examples(found: list[Word]) -> list[tuple[Word, list[Item]]]:
        return [(word, [examples[i] for i in word.examples if i in examples]) for word in found]

    return {
        "slots": SLOTS,
        "lists": [(slot, *map(with_examples, part)) for slot, part in zip(SLOTS, parts, strict=True)],
        "empty": not any(lists),
        "has_entries": corpus.entries.exists(),
        "untrained": live_version(corpus, SENTENCES) is None,
        "more": parts != whole,
        "only_new": only_new,
        "rejected": [word for word, slot in words.word_labels(corpus).items() if slot == words.REJECTED],
    }
