"""What the writer and the reader of a release agree on. docs/publishing.md describes the files."""

from learning.task import DATES, SENTENCES

MANIFEST, KIND, FORMAT = "release.json", "itsugoro-release", 1
ENTRIES, CORRECTIONS = "entries", "corrections"
LABELS = {SENTENCES.name: "sentences", DATES.name: "dates"}
ANNOTATIONS = {SENTENCES.name: "annotations", DATES.name: "date_annotations"}


def table_path(table: str, part: str) -> str:
    return f"{table}/{part}.jsonl"
