"""`best`: SVMs and naive Bayes score each sentence, and logistic regressions weigh that with its context."""

from learning.method import Method
from learning.slots.best.fitting import fit
from learning.slots.best.model import FINGERPRINT, BestModel

METHOD = Method(BestModel.method, FINGERPRINT, fit, BestModel.restore, adapts_starter=True)
