import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from learning.document import Document
from learning.text.parsed import parse
from learning.text.tokens import tokenize


def surfaces(tokens, row):
    return [token.surface for token in tokens.sentence(row)]


def test_tokens_have_lemmas_without_a_gloss():
    toast, _, eat, _ = tokenize(["ﾄｰｽﾄを食べた"]).sentence(0)
    assert (toast.lemma, eat.lemma, eat.pos1) == ("トースト", "食べる", "動詞")


def test_an_unknown_word_is_its_own_lemma():
    assert tokenize(["zzqx"]).sentence(0)[0].lemma == "zzqx"


def test_nul_and_length_cut_nothing_off():
    tokens = tokenize(["朝\0夜", "", "あ" * 1700, "EOS"])
    assert ["".join(surfaces(tokens, row)) for row in range(4)] == ["朝夜", "", "あ" * 1700, "EOS"]


@given(st.lists(st.text(max_size=20), max_size=5))
def test_any_text_gives_one_row_of_whole_tokens(texts):
    tokens = tokenize(texts)
    assert len(tokens) == len(texts)
    assert all(token.surface for token in tokens.types)


def test_taking_documents_keeps_their_tokens():
    parsed = parse([Document("起きた。走った。"), Document(""), Document("寝た。")])
    part, rows = parsed.take([2, 1])
    assert np.array_equal(rows, [2])
    assert surfaces(part.tokens, 0) == ["寝", "た", "。"]
