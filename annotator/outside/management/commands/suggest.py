import sys
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from annotator import command, db
from annotator.corpus.models import KINDS, SENTENCES
from annotator.errors import RefusedError
from annotator.jobs import runner
from annotator.jobs.models import Job
from annotator.outside import runs

_FAILURES_SHOWN = 20


def positive(text: str) -> int:
    if int(text) < 1:
        raise ArgumentTypeError("give 1 or more")
    return int(text)


class Command(command.Command):
    help = (
        "Have the language model at ITSUGORO_LLM_URL answer the corpus's sentences or dates, as suggestions. "
        "Run it again to resume. Exits with 1 if any entry failed; the rest is stored."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("model", metavar="MODEL", help="its name at the endpoint")
        parser.add_argument("--kind", choices=KINDS, default=SENTENCES, help="(default: sentences)")
        parser.add_argument("--name", default="", help="of the set to fill (default: MODEL)")
        parser.add_argument("--limit", type=positive, metavar="N", help="send at most so many entries")
        parser.add_argument(
            "--preview", action="store_true", help="say what would go where, and send nothing"
        )
        parser.add_argument("--yes", action="store_true", help="on a terminal, do not ask before sending")

    def agrees(self) -> bool:
        self.say("Send it? [y/N]")
        return sys.stdin.readline().strip().lower() in ("y", "yes")

    def work(self, plan: runs.Plan) -> Job:
        """The job is claimed as it is made, so it needs no worker, and yet shows on Models and can be stopped."""
        with db.writing():
            runner.recover()
            job = runner.claim(runs.begin(plan).pk)
        assert job
        try:
            runner.run(job, watch=self.report)
        except KeyboardInterrupt:
            runner.this_attempt(job).update(state=Job.FAILED, cancelled=True, stage="", message="Cancelled.")
            self.say("Stopped. What was answered is kept; run this again to resume.")
            raise
        return Job.objects.get(pk=job.pk)

    def run(self, **options: Any) -> None:
        runs.require_endpoint()
        corpus = command.corpus_named(options["corpus"])
        plan = runs.plan(corpus, options["kind"], options["model"], options["name"], options["limit"])
        for line in plan.lines():
            self.say(line)
        if options["preview"] or not plan.entry_ids:
            return
        if sys.stdin.isatty() and not options["yes"] and not self.agrees():
            raise RefusedError("Nothing was sent.")
        job = self.work(plan)
        chosen = corpus.suggestion_sets.filter(pk=job.subject).first()
        failures = list(chosen.failures.values_list("entry__key", "cause", "detail")) if chosen else []
        for key, cause, detail in failures[:_FAILURES_SHOWN]:
            self.say(f"{key}: {runs.CAUSES[cause]} {detail}".strip())
        self.say(job.message)
        if job.state == Job.FAILED or failures:
            sys.exit(1)
