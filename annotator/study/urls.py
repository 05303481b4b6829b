"""The addresses of a study. Each of its modules with screens has `corpus_pages` and `corpus_api`."""

from types import ModuleType

from annotator.study.diagnosis import urls as diagnosis
from annotator.study.gold import urls as gold
from annotator.study.publishing import urls as publishing
from annotator.study.rounds import urls as rounds

_MODULES: tuple[ModuleType, ...] = (
    publishing,
    rounds,
    gold,
    diagnosis,
)

corpus_pages = [page for module in _MODULES for page in module.corpus_pages]
corpus_api = [endpoint for module in _MODULES for endpoint in module.corpus_api]
