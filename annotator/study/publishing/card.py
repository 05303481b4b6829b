"""A release's README, in the form of a Hugging Face dataset card, and its guide. Both are in English."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import yaml
from django.template.loader import render_to_string
from django.utils import timezone, translation

from annotator.corpus.models import ANSWERS, KINDS, Corpus
from annotator.exchange.models import Release
from annotator.exchange.release_format import ANNOTATIONS, LABELS, table_path
from annotator.study.diagnosis.agreement import Agreement, Figure, agreement
from annotator.study.publishing.licences import LICENCES
from annotator.study.publishing.pseudonyms import without_names
from annotator.study.publishing.tables import IMPORTED, Row, columns
from annotator.tagging import guides
from annotator.tagging.models import TAGGED
from learning.splitting import PARTS


class Counts:
    """Of the rows as they are written, so that the card cannot disagree with the files."""

    def __init__(self) -> None:
        self.rows: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.labels: Counter[tuple[str, str, str]] = Counter()
        self.sources: Counter[tuple[str, str]] = Counter()
        self.answers: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.suggested = 0

    def add(self, table: str, part: str, row: Row) -> None:
        self.rows[table][part] += 1
        if table in LABELS.values():
            self.labels[table, part, row["label"]] += 1
            self.sources[table, row["source"]] += 1
        elif table in ANNOTATIONS.values():
            self.answers[row["annotator"]][row["source"]] += 1
            self.suggested += row["source"] == TAGGED and row["suggestion"] is not None


def _table(headings: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(
        f"| {' | '.join(f'{cell:,}' if isinstance(cell, int) else cell for cell in line)} |" for line in lines
    )


def _metadata(release: Release, counts: Counts) -> str:
    """`datasets` refuses an empty split, and without types would give each split its own."""
    tables = {table: types for table, types in columns(release.with_text).items() if table in counts.rows}
    configs: list[dict[str, Any]] = [
        {
            "config_name": table,
            "data_files": [
                {"split": p, "path": table_path(table, p)} for p in PARTS if counts.rows[table][p]
            ],
        }
        for table in tables
    ]
    configs[0]["default"] = True
    features = [
        {"config_name": table, "features": [{"name": name, "dtype": dtype} for name, dtype in types.items()]}
        for table, types in tables.items()
    ]
    about = {"pretty_name": release.name, "language": ["ja"], "license": release.licence}
    more = {"task_categories": ["text-classification"], "configs": configs, "dataset_info": features}
    return yaml.safe_dump(about | more, allow_unicode=True, sort_keys=False)


def _figure_row(name: str, figure: Agreement | Figure) -> list[Any]:
    def shown(value: float | None) -> str:
        return "-" if value is None else f"{value:.2f}"

    interval = " to ".join(map(shown, figure.interval)) if figure.interval else "-"
    return [name, figure.items, shown(figure.kappa), shown(figure.alpha), interval]


def _agreement(corpus: Corpus) -> str:
    rows = []
    for kind in KINDS:
        if (found := agreement(corpus, kind)).items:
            rows.append(_figure_row(f"{kind}: the whole answer", found))
            rows += (_figure_row(f"{kind}: {aspect.name}", aspect) for aspect in found.aspects)
    headings = ["decision", "items", "Cohen's κ", "Krippendorff's α", "95% interval of α"]
    return _table(headings, rows) if rows else ""


def readme(release: Release, counts: Counts, left_out: int) -> str:
    tables = [table for table in columns(release.with_text) if table in counts.rows]
    labelled = {kind: table for kind, table in LABELS.items() if table in tables}
    sources = (TAGGED, IMPORTED)
    context = {
        "release": release,
        "day": timezone.now().astimezone(release.corpus.zone).date().isoformat(),
        "licence": LICENCES[release.licence],
        "metadata": _metadata(release, counts),
        "first": tables[0],
        "left_out": f"{left_out:,}" if left_out else "",
        "rows": _table(["table", *PARTS], ([f"`{t}`", *(counts.rows[t][p] for p in PARTS)] for t in tables)),
        "labels": _table(
            ["label", *PARTS],
            (
                [f"{kind}: `{label}`", *(counts.labels[table, part, label] for part in PARTS)]
                for kind, table in labelled.items()
                for label in ANSWERS[kind]
            ),
        ),
        "sources": _table(
            ["labels", "tagged in Itsugoro", "imported"],
            ([table, *(counts.sources[table, source] for source in sources)] for table in labelled.values()),
        ),
        "answers": _table(
            ["pseudonym", "answers tagged in Itsugoro", "answers imported"],
            ([name, *(given[s] for s in sources)] for name, given in sorted(counts.answers.items())),
        ),
        "has_tagged": any(given[TAGGED] for given in counts.answers.values()),
        "has_imported": any(given[IMPORTED] for given in counts.answers.values()),
        "suggested": f"{counts.suggested:,}",
        "agreement": _agreement(release.corpus),
    }
    with translation.override("en"):
        return render_to_string("study/release-card.md", context)


def guide(corpus: Corpus, people: dict[str, str]) -> str:
    parts = ["# Annotation guide"]
    with translation.override("en"):
        for kind in KINDS:
            lines = render_to_string(f"tagging/guide-{kind}.html").splitlines()
            parts += f"## {kind.capitalize()}", "\n".join(filter(None, map(str.strip, lines)))
    versions = guides.versions(corpus)
    for version in reversed(versions) if any(each.rules for each in versions) else ():
        rules = without_names(version.rules, corpus, people) or "There were none."
        parts += f"## House rules, version {version.number}", rules
    return "\n\n".join(parts) + "\n"
