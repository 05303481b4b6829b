import re
import zipfile
from argparse import ArgumentParser
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from annotator import command
from annotator.corpus.models import Corpus
from annotator.errors import RefusedError
from annotator.exchange.models import Release
from annotator.study.publishing import releases
from annotator.study.publishing.licences import LICENCES, NOT_CHOSEN


def _free_name(corpus: Corpus, folder: Path) -> str:
    stem = re.sub(r"[^\w .-]", "-", folder.name)[:56].strip(" .-") or "release"
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if not corpus.releases.filter(name=name).exists())


class Command(command.Command):
    help = "Freeze the labels, answers, split and guide under a name, and write them as a dataset."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("folder", type=Path, metavar="FOLDER", help="new or empty")
        parser.add_argument("--no-text", action="store_true", help="only URLs, offsets and checksums")
        parser.add_argument("--name", help="default: the folder's")
        parser.add_argument("--licence", "--license", choices=list(LICENCES), help="default: none is granted")
        parser.add_argument("--stored", metavar="NAME", help="write an earlier release again, as it was")

    def release(self, corpus: Corpus, folder: Path, options: dict[str, Any]) -> Release:
        if options["stored"] is None:
            name, licence = options["name"] or _free_name(corpus, folder), options["licence"] or NOT_CHOSEN
            return releases.make(corpus, name, licence, with_text=not options["no_text"])
        if options["no_text"] or options["name"] or options["licence"]:
            raise RefusedError("A stored release never changes, so --stored takes no other option.")
        if stored := corpus.releases.filter(name=options["stored"]).first():
            return stored
        names = ", ".join(release.name for release in corpus.releases.all()) or "none"
        raise RefusedError(f"There is no release called “{options['stored']}”. Stored releases: {names}.")

    def run(self, **options: Any) -> None:
        corpus, folder = command.corpus_named(options["corpus"]), options["folder"].resolve()
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise RefusedError(f"{folder} is in use. Name a new or empty folder.")
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".", dir=folder) as draft:
            release = self.release(corpus, folder, options)
            with releases.as_zip(release) as file, zipfile.ZipFile(file) as archive:
                archive.extractall(draft)
            for path in sorted(Path(draft).iterdir()):
                path.rename(folder / path.name)
        text = "with" if release.with_text else "without"
        self.say(
            f"Released “{release.name}” {text} text. Entries: {release.entries:,}. Labels: {release.labels:,}."
        )
        if release.licence == NOT_CHOSEN:
            self.say("It grants no licence. Choose one with --licence before you publish.")
