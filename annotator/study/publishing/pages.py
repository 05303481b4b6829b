"""The Publish screen."""

from django.http import HttpRequest

from annotator.accounts.access import Access
from annotator.accounts.models import Role
from annotator.accounts.views import Context, corpus_page
from annotator.corpus.models import Corpus
from annotator.exchange import splits
from annotator.jobs.models import Job
from annotator.study.models import Evaluation
from annotator.study.publishing import scores
from annotator.study.publishing.licences import LICENCES


def _jobs(corpus: Corpus, name: str) -> list[Job]:
    """Those that are pending, and the latest if it failed."""
    jobs = list(corpus.jobs.filter(name=name))
    return [job for job in jobs if job.pending or (job is jobs[0] and job.state == Job.FAILED)]


def _shown(evaluation: Evaluation) -> Context:
    """A lack of labels is worded here, in the reader's language."""
    results = []
    for result in evaluation.results:
        lack = scores.lack_of_labels(
            result["kind"], evaluation.part, result["trained_on"], result["scored_on"]
        )
        results.append(result | {"problem": lack or result["problem"]})
    return {
        "part": evaluation.part,
        "measured": evaluation.measured,
        "other_split": scores.is_of_another_split(evaluation),
        "changed": scores.has_changed_since(evaluation),
        "results": results,
    }


@corpus_page("study/publish.html", Role.ADMIN)
def publish(request: HttpRequest, access: Access) -> Context:
    corpus = access.corpus
    releases = list(corpus.releases.all())
    return {
        "split": splits.overview(corpus) if corpus.entries.exists() else None,
        "scored_parts": Evaluation.PARTS,
        "evaluations": [_shown(evaluation) for evaluation in corpus.evaluations.all()],
        "evaluation_jobs": _jobs(corpus, "evaluate"),
        "release_jobs": _jobs(corpus, "release"),
        "has_answers": corpus.answers.filter(current=True).exists(),
        "releases": [(release, LICENCES[release.licence]) for release in releases],
        "licences": LICENCES,
        "last_licence": releases[0].licence if releases else "",
    }
