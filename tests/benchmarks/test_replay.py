from xml.etree import ElementTree

import numpy as np

from benchmarks import replay
from tests.support.diaries import sentence_rows, write_csv


def test_the_replay_improves_on_writers_that_it_never_trains_on(tmp_path):
    data = replay.read(write_csv(tmp_path / "labelled.csv", sentence_rows(40, labelled=40)))
    pool, test = replay.by_writer(data)[0]
    assert not {entry.author for entry in pool[0].documents} & {entry.author for entry in test[0].documents}
    first, last = (replay.pooled([test], [step]) for step in replay.replay(pool, test[0], [1, 150], 0, True))
    assert first[0] == 0
    assert last[0] > 0.8


def test_the_plot_has_a_line_for_each_order():
    curve = np.array([[0.3, 0.5], [0.32, 0.52]])
    image = ElementTree.fromstring(replay.plot(np.array([50, 500]), {"ours": curve, "random": curve}, 0.55))
    assert len(image.findall("{*}polyline")) == 2
