"""`paper`: the pipeline of Noro et al. An event SVM, the time-unknown filter, then naive Bayes with EM."""

from learning.method import Method
from learning.slots.paper.fitting import fit
from learning.slots.paper.model import FINGERPRINT, PaperModel

METHOD = Method(PaperModel.method, FINGERPRINT, fit, PaperModel.restore)

__all__ = ["METHOD", "PaperModel"]
