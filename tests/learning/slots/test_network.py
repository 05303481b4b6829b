import numpy as np
import pytest

from learning.slots.network import Network


def untrained(inputs, outputs):
    return Network.linear(np.zeros((inputs, outputs), np.float32), 16)


@pytest.mark.parametrize(("shape", "outputs"), [((20, 5), 3), ((20, 3, 5), 1)])
def test_gradients_match_finite_differences(shape, outputs):
    rng = np.random.default_rng(0)
    x, answers = rng.normal(size=shape), rng.integers(3, size=20)
    network = Network(*(rng.normal(size=array.shape) / 3 for array in untrained(5, outputs)))

    def loss():
        return -np.log(network.predict(x)[np.arange(20), answers]).mean()

    for array, gradient in zip(network, network.gradients(x, answers), strict=True):
        before = loss()
        array[1, 0] += 1e-6
        assert (loss() - before) / 1e-6 == pytest.approx(gradient[1, 0], abs=1e-4)


def test_it_learns_what_no_linear_model_can():
    x = np.random.default_rng(0).normal(size=(600, 2)).astype(np.float32)
    answers = (x[:, 0] * x[:, 1] > 0).astype(int)
    network = untrained(2, 2).fit(x, answers, stiffness=0.1, steps=400)
    assert np.mean(network.predict(x).argmax(axis=1) == answers) > 0.9
