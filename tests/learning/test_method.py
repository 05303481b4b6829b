import numpy as np
import pytest

from learning.document import Document
from learning.estimators import archive, modelfile
from learning.estimators.modelfile import ModelFileError, OutdatedModelError
from learning.inputs import Inputs
from learning.method import Training, UnknownMethodError
from learning.task import DATES, SENTENCES, TASKS
from learning.text.parsed import parse


def starter_with(task, **changes):
    data = task.starter().to_bytes()
    return modelfile.pack(modelfile.read_header(data)._replace(**changes), modelfile.read_arrays(data))


@pytest.fixture(params=TASKS.values(), ids=list(TASKS))
def task(request):
    return request.param


def test_a_task_reads_its_own_starter(task):
    data = starter_with(task)
    assert task.methods.can_read(data)
    assert task.methods.load(data).method == task.methods.names[0]


def test_a_model_of_other_features_or_an_older_format_is_outdated(task):
    for data in (starter_with(task, fingerprint="other"), archive.pack({"format": 1, "kind": "slots"}, {})):
        assert not task.methods.can_read(data)
        with pytest.raises(OutdatedModelError):
            task.methods.load(data)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "not a model file"),
        (lambda: starter_with(SENTENCES)[:5000], "not a model file"),
        (lambda: archive.pack({"format": 3}, {}), "newer release"),
        (lambda: starter_with(DATES), "a model of dates"),
        (lambda: starter_with(SENTENCES, method="forest"), "needs the method 'forest'"),
    ],
)
def test_other_bytes_are_refused_with_the_cause(make, message):
    assert not SENTENCES.methods.can_read(make())
    with pytest.raises(ModelFileError, match=message):
        SENTENCES.methods.load(make())


def test_an_unknown_method_is_an_error(task):
    with pytest.raises(UnknownMethodError, match="best or paper"):
        task.methods.named("forest")


@pytest.mark.parametrize(("labels", "message"), [([0], "2 sentences but 1 labels"), ([0, 6], "from 0 to 5")])
def test_labels_must_be_answers_and_one_an_item(labels, message):
    inputs = Inputs.of(parse([Document("雨だ。傘を買った。")]))
    with pytest.raises(ValueError, match=message):
        SENTENCES.methods.fit("best", inputs, np.array(labels), Training())
