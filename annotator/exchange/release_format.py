"""What the writer and the reader of a release agree on. docs/publishing.md describes the files."""

from annotator.corpus.models import DATES, SENTENCES

MANIFEST, KIND, FORMAT = "release.json", "itsugoro-release", 1
ENTRIES, CORRECTIONS = "entries", "corrections"
LABELS = {SENTENCES: "sentences", DATES: "dates"}
ANNOTATIONS = {SENTENCES: "annotations", DATES: "date_annotations"}


def table_path(table: str, part: str) -> str:
    return f"{table}/{part}.jsonl"
