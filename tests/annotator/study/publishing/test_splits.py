from annotator.corpus.models import SENTENCES
from annotator.exchange.splits import current_deal, splits
from annotator.study.publishing.evaluation import as_table, evaluate_on
from learning.method import Methods, no_progress
from tests.support.diaries import sentence_rows


def sides(admin):
    return {row["entry"]: (row["author"], row["split"]) for row in admin.export("entries", split=True)}


def test_nothing_moves_until_an_admin_deals_again(admin):
    admin.add_rows(sentence_rows(7, length=2))
    before = sides(admin)
    tested = next(author for author, side in before.values() if side == "test")
    admin.add_rows([row | {"author": tested} for row in sentence_rows(9, length=2, seed=1)])
    grown = sides(admin)
    assert grown.items() >= before.items()
    assert {side for entry, side in grown.items() if entry not in before} == {(tested, "test")}

    seen = admin.call("GET", "split")
    assert seen["undoing"] is None
    assert admin.send("DELETE", f"split/deals/{seen['deal']}").status_code >= 400
    assert f"Entries that change sides: {seen['dealing']['entries']}, of which 10" in admin.page("publish/")
    dealt = admin.call("POST", "split/deals", {"deal": seen["deal"]})
    assert len(sides(admin).items() - grown.items()) == seen["dealing"]["entries"]
    assert "since you saw it" in admin.send("POST", "split/deals", {"deal": seen["deal"]}).content.decode()

    admin.call("DELETE", f"split/deals/{dealt['deal']}")
    assert sides(admin) == grown


def test_evaluating_learns_from_train_alone(admin, corpus, monkeypatch):
    admin.add_rows(sentence_rows(21, labelled=14))
    read, fit = set(), Methods.fit

    def watched(self, name, inputs, *more):
        read.update(document.key for document in inputs.documents)
        return fit(self, name, inputs, *more)

    monkeypatch.setattr(Methods, "fit", watched)
    table = as_table(evaluate_on(current_deal(corpus), SENTENCES, "test", no_progress), "test")
    assert read == {entry.key for entry in corpus.entries.all() if splits(corpus)[entry.pk] == "train"}
    assert [row[:2] for row in table.rows] == [["best", 20], ["paper", 20], ["best + starter", 20]]
