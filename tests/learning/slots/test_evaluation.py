import numpy as np

from learning import slots
from learning.labels import NON_EVENT


def test_it_gives_the_papers_tables_and_then_best_beside_paper(diaries):
    (parsed, labels), shares = diaries(15), []
    labels[parsed.entry >= 12] = -1
    tables = slots.evaluate(parsed, labels, shares.append)
    named = {table.title.partition(".")[0]: table for table in tables}
    assert list(named)[:-1] == [*(f"Table {number}" for number in range(4, 10)), "Figure 4"]
    assert sum(row[-1] for row in named["Table 8"].rows) == np.sum((labels >= 0) & (labels != NON_EVENT))
    five_way = dict(named["Table 7"].rows)
    assert five_way["method A (two steps)"] > five_way["majority class"]
    covered = [row[1] for row in named["Figure 4"].rows]
    assert covered == sorted(covered)
    assert covered[0] > 0
    assert list(tables[-1].header) == ["", "paper", "best"]
    assert shares == sorted(shares)
    assert shares[-1] == 1


def test_one_entry_is_too_few_to_cross_validate_and_it_says_so(diaries):
    assert "more entries" in slots.evaluate(*diaries(1))[0].note
