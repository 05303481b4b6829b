from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from annotator import command
from annotator.errors import RefusedError
from annotator.training.fitting import training_set
from annotator.training.retrain import lacking
from learning import starter
from learning.labels import TooFewLabelsError, is_labelled
from learning.method import Training
from learning.task import TASKS


class Command(command.Command):
    help = "For developers: rebuild a starter model from all of a corpus's labels."

    def add_arguments(self, parser: Any) -> None:
        super().add_arguments(parser)
        parser.add_argument("kind", choices=list(TASKS))
        parser.add_argument(
            "-o", "--output", type=Path, default=starter.FOLDER, help="the folder to write to"
        )

    def run(self, **options: Any) -> None:
        corpus, task = command.corpus_named(options["corpus"]), TASKS[options["kind"]]
        training = Training(progress=partial(self.report, "Training"))
        try:
            loaded = training_set(corpus, task.name)
            items = loaded.items[task.name]
            model = task.methods.fit(task.methods.names[0], loaded.parsed, items.labels, training)
        except TooFewLabelsError as error:
            raise RefusedError(lacking(task.name, error)) from error
        places = np.column_stack([items.entry, items.start, items.end])[is_labelled(items.labels)].tolist()
        seen = [
            starter.fingerprint(loaded.parsed.documents[entry].text, start, end)
            for entry, start, end in places
        ]
        path = options["output"] / task.starter_file
        path.write_bytes(model.to_bytes())
        np.save(path.with_name(f"{path.stem}-trained-on.npy"), np.unique(np.array(seen, np.uint32)))
        self.say(f"Wrote {path}.")
