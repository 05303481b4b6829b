from dataclasses import replace
from datetime import date

import numpy as np
import pytest

from learning import dates
from learning.dates.paper.page_type import FEWEST_PAGES, fit_page_type, is_diary
from learning.document import Document
from learning.inputs import Inputs
from learning.labels import CONTENT, METADATA, NOT_A_DATE, TooFewLabelsError
from learning.method import Training
from learning.task import DATES
from learning.text.html import read_fragment, read_page
from learning.text.parsed import parse

METHODS = pytest.mark.parametrize("method", dates.METHODS.names)
ANSWERS = [METADATA, CONTENT, NOT_A_DATE, METADATA]


def page(day):
    return read_page(
        f"<dl><dt>2019.03.{day:02}</dt><dd>説明会を4月{day}日に開催します。</dd></dl>"
        "<p>漫画『明日、晴れたら』を読む。</p><footer>最終更新 2019/05/01</footer>"
    )


def read(documents):
    parsed = parse(documents)
    return Inputs.of(parsed, [dates.find_dates(document) for document in parsed.documents])


def train(inputs, labels, method="best", **training):
    return dates.METHODS.fit(method, inputs, labels, Training(**training))


def labelled(pages=12):
    return read(map(page, range(1, pages + 1))), np.array(ANSWERS * pages, np.int8)


def predicted(model, *documents):
    return model.predict(read(documents)).predicted.tolist()


@METHODS
def test_all_three_answers_are_learned(method):
    assert predicted(train(*labelled(), method=method), page(20)) == ANSWERS


@METHODS
def test_a_stored_model_predicts_the_same(method):
    inputs, labels = labelled()
    model = train(inputs, labels, method=method)
    loaded = dates.METHODS.load(model.to_bytes())
    assert (loaded.method, loaded.tuned) == (method, model.tuned)
    assert np.array_equal(loaded.predict(inputs).probabilities, model.predict(inputs).probabilities)


@METHODS
def test_a_prediction_depends_only_on_its_own_entry(method):
    model = train(*labelled(), method=method)
    alone = model.predict(read([page(20)])).probabilities
    among = model.predict(read([Document("昨日は雨。"), page(20), Document("今日")])).probabilities
    assert among[1:-1] == pytest.approx(alone, abs=1e-5)
    assert among.min() > 0
    assert among.sum(axis=1) == pytest.approx(1)


@METHODS
@pytest.mark.parametrize("texts", [[], [""], ["日付のない文。"]])
def test_entries_with_no_dates_get_no_rows(method, texts):
    model = train(*labelled(2), method=method)
    assert model.predict(read(map(Document, texts))).probabilities.shape == (0, 3)


@METHODS
def test_a_marked_span_is_scored_even_outside_every_sentence(method):
    document = Document("お盆に帰る。", sentences=())
    marked = [[dates.resolve_span(document, 0, 2)]]
    model, inputs = train(*labelled(2), method=method), Inputs.of(parse([document]), marked)
    assert len(model.predict(inputs).predicted) == len(model.explain(inputs, [0])) == 1


@METHODS
def test_two_different_answers_are_enough(method):
    inputs, labels = labelled(3)
    labels[2:] = -1
    assert predicted(train(inputs, labels, method=method), page(1))[:2] == ANSWERS[:2]


@METHODS
def test_one_kind_of_answer_says_what_is_missing(method):
    inputs, labels = labelled(3)
    labels[labels != CONTENT] = -1
    with pytest.raises(TooFewLabelsError) as error:
        train(inputs, labels, method=method)
    assert error.value.missing == ("metadata",)


def test_the_papers_c_is_reused():
    assert train(*labelled(), method="paper", tuned={"C": 0.7}).tuned == {"C": 0.7}


@METHODS
def test_a_reason_names_a_nearby_word(method):
    inputs, labels = labelled()
    (reason,) = train(inputs, labels, method=method).explain(inputs, [3])
    assert "更新" in reason.words


@METHODS
def test_out_of_fold_predictions_never_see_their_own_label(method):
    inputs, labels = labelled()
    changed = labels.copy()
    changed[:2] = CONTENT, METADATA
    training = Training(tuned={"C": 0.1})
    first, second = (
        dates.METHODS.out_of_fold(method, inputs, given, training) for given in (labels, changed)
    )
    assert first.predicted.tolist() == labels.tolist()
    assert second.probabilities[:4] == pytest.approx(first.probabilities[:4], abs=1e-4)


def test_evaluation_gives_the_papers_tables_and_the_comparison():
    baselines, ablation, _, _, comparison = dates.evaluate(*labelled(6))
    assert [row[0] for row in baselines.rows] == ["majority (metadata)", "rules", "paper"]
    assert len(ablation.rows) == 16
    assert [row[:2] for row in comparison.rows] == [("paper", 1.0), ("best", 1.0)]


def test_evaluation_needs_a_second_entry():
    with pytest.raises(TooFewLabelsError):
        dates.evaluate(*labelled(1))


def test_the_document_type_is_learned_from_urls():
    diary, company = Document("今日は散歩をして楽しかった。"), Document("弊社の製品をご案内します。")
    taught = [
        replace(diary, url="https://blog.example.com/"),
        replace(company, url="https://example.co.jp/a"),
    ]
    page_type = fit_page_type(parse(taught * FEWEST_PAGES))
    assert is_diary(parse([diary, company]), page_type).tolist() == [True, False]


def test_with_too_few_urls_the_title_tells_the_document_type():
    parsed = parse(
        [read_page("<title>雨の日記</title>"), read_page("<title>会社案内</title>"), Document("雨。")]
    )
    assert is_diary(parsed, fit_page_type(parsed)).tolist() == [True, False, True]


@pytest.mark.parametrize(
    ("lines", "answers"),
    [
        (["3月8日(金)", "今日は雨だった。"], [METADATA, CONTENT]),
        (["2019年3月8日", "来週の月曜日に引っ越す。"], [METADATA, CONTENT]),
        (["2019.03.08 4月6日に花見を開きます"], [METADATA, CONTENT]),
        (["日時：2019年4月6日（土）13:00～", "最終更新日：2019年3月8日"], [CONTENT, METADATA]),
    ],
)
def test_the_starter_reads_plain_text_and_posts(lines, answers):
    post = read_fragment("".join(f"<p>{line}</p>" for line in lines))
    assert predicted(DATES.starter(), Document("\n".join(lines)), post) == answers * 2


def test_the_starter_needs_no_labels():
    inputs, labels = labelled(1)
    model = train(inputs, np.full_like(labels, -1), starter=DATES.starter())
    assert predicted(model, page(1)) == predicted(DATES.starter(), page(1))


def test_a_teams_own_labels_outweigh_the_starter():
    diaries = [Document(f"3月{day}日\n雨が降った。", published=date(2019, 4, 1)) for day in range(1, 31)]
    model = train(read(diaries), np.full(30, CONTENT, np.int8), starter=DATES.starter())
    new = Document("4月2日\n風が吹いた。")
    assert (predicted(DATES.starter(), new), predicted(model, new)) == ([METADATA], [CONTENT])


def test_a_few_answers_teach_the_starter_what_is_not_a_date():
    texts = [
        f"{lead}「金曜日の猫たち」を{verb}。"
        for lead, verb in (("", "読む"), ("夜に", "観た"), ("また", "借りた"))
    ]
    model = train(read(map(Document, texts)), np.full(3, NOT_A_DATE, np.int8), starter=DATES.starter())
    others = (
        Document("妹と「金曜日の猫たち」を買った。"),
        Document("金曜日に猫を見た。"),
        Document("昨日の夜は寝た。"),
    )
    assert predicted(model, *others) == [NOT_A_DATE, CONTENT, CONTENT]
