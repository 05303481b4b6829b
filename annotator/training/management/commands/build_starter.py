from typing import Any

import numpy as np

from annotator import command
from annotator.corpus.models import DATES, SENTENCES
from annotator.errors import RefusedError
from annotator.training import learners
from annotator.training.measuring import fingerprints
from annotator.training.retrain import lacking, training_set
from learning import starter
from learning.labels import TooFewLabelsError

_FILES = {SENTENCES: "slots.npz", DATES: "dates.npz"}


class Command(command.Command):
    help = "For developers: rebuild the starter models in learning/starter from two corpora."

    def add_arguments(self, parser: Any) -> None:
        parser.add_argument(SENTENCES, help="the corpus with labelled sentences")
        parser.add_argument(DATES, help="the corpus with labelled dates")

    def run(self, **options: Any) -> None:
        seen: list[int] = []
        files = {}
        for kind, name in _FILES.items():
            corpus = command.corpus_named(options[kind])
            corpus.method, corpus.starter = "best", False
            try:
                loaded = training_set(corpus, kind)
                files[name] = learners.fit(
                    corpus, kind, loaded, None, lambda done: self.report("Training", done)
                ).to_bytes()
            except TooFewLabelsError as error:
                raise RefusedError(lacking(kind, error)) from error
            seen += fingerprints(kind, loaded, np.flatnonzero(loaded.items[kind].labels >= 0))
        for name, data in files.items():
            (starter.FOLDER / name).write_bytes(data)
        np.save(starter.FOLDER / "trained-on.npy", np.unique(np.array(seen, dtype=np.uint32)))
        self.say(f"Wrote the starter models to {starter.FOLDER}.")
