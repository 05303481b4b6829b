from django.urls import path

from annotator.corpus.models import DATES, KINDS, SENTENCES
from annotator.routes import endpoints, register_choice
from annotator.tagging import api, correction_api, edit_api, entry_api, entry_pages, pages, practice_api

register_choice("kind", KINDS)
register_choice("pile", ("conflicts", "suspects"))

corpus_pages = [
    path("tag/", pages.tag, {"kind": SENTENCES}, name="tag"),
    path("dates/", pages.tag, {"kind": DATES}, name="dates"),
    path("practice/<kind:kind>/", pages.practice_page, name="practice"),
    path("answers/<kind:kind>/", pages.answers, name="answers"),
    path("entries/", entry_pages.entries, name="entries"),
    path("entries/<int:id>/", entry_pages.entry, name="entry"),
    path("review/<kind:kind>/<pile:pile>/", pages.settle, name="settle"),
]
corpus_api = endpoints(
    {
        "<kind:kind>/work": api.Work,
        "<kind:kind>/practice": practice_api.Practice,
        "<kind:kind>/answers": api.MyAnswers,
        "<kind:kind>/conflicts": api.Conflicts,
        "<kind:kind>/suspects": api.Suspects,
        "hints": api.Hints,
        "entries": entry_api.Entries,
        "entries/<int:id>/pages/<kind:kind>": entry_api.EntryPage,
        "entries/<int:id>/dates": edit_api.MarkDate,
        "items/<int:id>": api.OneItem,
        "items/<int:id>/split": edit_api.Split,
        "items/<int:id>/join": edit_api.Join,
        "edits/<int:id>/undo": edit_api.Undo,
        "items/<int:id>/corrections": correction_api.ItemCorrections,
        "corrections": correction_api.Correct,
        "corrections/undo": correction_api.UndoCorrections,
        "items/<int:id>/flags": api.FlagItem,
        "flags": api.Flags,
        "flags/<int:id>": api.OneFlag,
    }
)
