import json
from argparse import ArgumentParser
from collections.abc import Iterator
from typing import Any

from annotator import command
from annotator.site.filters import score
from annotator.site.status import status


def _lines(found: dict[str, Any], has_starter: bool) -> Iterator[str]:
    yield f"corpus     {found['corpus']}"
    yield f"entries    {found['entries']:,}"
    for kind, prefix in (("sentences", ""), ("dates", "dates_")):
        yield f"{kind:<11}{found[kind]:,}, of which {found[prefix + 'labelled']:,} labelled"
        if (agreement := found[prefix + "agreement"])["items"]:
            kappa, alpha = score(agreement["kappa"], 3), score(agreement["alpha"], 3)
            yield f"  agreement  kappa {kappa}, alpha {alpha}, {agreement['conflicts']:,} conflicts"
        if model := found["models"][kind]:
            yield f"  model      version {model['number']} ({model['method']}), from {model['labels']:,} labels"
        else:
            yield f"  model      {'the starter' if has_starter else 'none'}"
    yield f"workers    {found['workers']}, with {found['jobs_pending']} jobs pending"


class Command(command.Command):
    help = "Show counts, agreement, models and workers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--json", action="store_true")

    def run(self, **options: Any) -> None:
        corpus = command.corpus_named(options["corpus"])
        found = status(corpus)
        print(
            json.dumps(found, ensure_ascii=False)
            if options["json"]
            else "\n".join(_lines(found, corpus.starter))
        )
