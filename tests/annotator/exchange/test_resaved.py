import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.exchange import receipts
from annotator.exchange.resaved import alike, rough_key, rough_text

TEXTS = st.text(st.sampled_from("朝だ。?a1 \xa0\n〜−é😀𠮷❤️①髙"), min_size=1, max_size=12)


@given(TEXTS)
def test_any_text_is_known_after_cp932(text):
    saved = text.encode("cp932", "replace").decode("cp932")
    assert alike(saved, text)
    assert rough_text(saved) == rough_text(text)


@pytest.mark.parametrize(
    ("cell", "stored"),
    [
        ("Jan-22", "2022年1月"),
        ("3月8日", "3/8"),
        ("2024/3/8", "３／８"),
        ("8-Mar", "3/8"),
        ("7:05:00", "7:05"),
        ("-1", "(1)"),
        ("1.23457E+18", "1234567890123456789"),
        ("TRUE", "true"),
        ("cafe?に行った??", "café〜に行った😀"),
    ],
)
def test_what_spreadsheets_make_of_a_cell(cell, stored):
    assert alike(cell, stored)


@pytest.mark.parametrize(
    ("cell", "stored"),
    [
        ("Feb-22", "2022年1月"),
        ("晴れ?", "晴れ!"),
        ("晴れ", "晴れ😀"),
        ("晴れ😢", "晴れ😀"),
        ("雨??", "晴😀"),
        ("3時に寝た", "3時"),
    ],
)
def test_an_edit_is_not_taken_for_damage(cell, stored):
    assert not alike(cell, stored)


def test_respelled_ids_are_found_and_others_kept_apart():
    assert rough_key("2010/6/15") == rough_key("2010-06-15")
    assert rough_key("旅??") == rough_key("旅🚃")
    assert rough_key("1-2") != rough_key("2-1")


@given(st.integers(1, 10**17), st.integers(0, 10**17), st.sampled_from([None, *range(6)]))
def test_a_receipt_reads_as_it_was_written(item_id, answer_id, label):
    parts = receipts.SENTENCE, "0123456789ab", item_id, answer_id, label
    assert receipts.read_receipt(receipts.write_receipt(*parts)) == (*parts, None)
    for when in (("2009-03-10", "07:30"), ("", "00:00"), ("0794-01-01", "")):
        written = receipts.write_receipt(*parts) + receipts.write_when(*when)
        assert receipts.read_receipt(written) == (*parts, when)
