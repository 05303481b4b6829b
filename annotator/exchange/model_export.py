"""The models in use, as a file."""

from django.utils.translation import gettext as _

from annotator.corpus.models import Corpus
from annotator.errors import RefusedError

ENDING = "itsugoro"


def model_file(corpus: Corpus) -> bytes:
    # These load both analyzers, which the web process does without until it needs them.
    from annotator.training.learners import live_stamps, models_of
    from learning.portable import ModelFile

    models = models_of(live_stamps(corpus))
    if not (models.slots or models.dates):
        raise RefusedError(_("This corpus has no model yet. Train one first."))
    return ModelFile(models, corpus.zone).to_bytes()
