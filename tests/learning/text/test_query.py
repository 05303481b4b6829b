import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from learning.text.query import QueryError, Term, parse

quick = settings(max_examples=120, derandomize=True, deadline=None, database=None)
words = st.text("パン朝ごはんab", min_size=1, max_size=4)
phrases = st.lists(words | st.sampled_from([",", "OR", "-", "*", "、"]), min_size=1, max_size=3).map(" ".join)
terms = words.map(Term) | st.builds(Term, phrases, st.just(True), st.booleans(), st.booleans())
queries = st.tuples(
    st.lists(st.lists(terms, min_size=1, max_size=2).map(tuple), min_size=1, max_size=2).map(tuple),
    st.lists(terms, max_size=2).map(tuple),
)


def typed(term):
    if not term.as_written:
        return term.text
    bare = term.text.isalpha() and term.text != "OR" and (term.open_start or term.open_end)
    return "*" * term.open_start + (term.text if bare else f'"{term.text}"') + "*" * term.open_end


def full_width(text):
    return "".join("　" if c == " " else chr(ord(c) + 0xFEE0) if c.isascii() else c for c in text)


@quick
@given(st.lists(queries, max_size=3), st.sampled_from([",", "、", " , "]), st.sampled_from([str, full_width]))
def test_queries_are_read_as_they_were_meant_in_either_width(meant, comma, width):
    texts = [
        " ".join(
            [*(" OR ".join(map(typed, choices)) for choices in wanted), *(f"-{typed(t)}" for t in unwanted)]
        )
        for wanted, unwanted in meant
    ]
    assert [(query.wanted, query.unwanted) for query in parse(width(comma.join(texts)))] == meant


@quick
@given(st.lists(st.sampled_from([*'パ1a ,、-*"「」()|\n', " OR ", " AND ", "000"]), max_size=12).map("".join))
def test_any_text_is_refused_or_gives_queries_that_read_the_same_alone(text):
    try:
        found = parse(text)
    except QueryError:
        return
    for query in found:
        assert parse(query.text) == [query]
        assert all(term.text.strip() for term in [*query.wanted_terms, *query.unwanted])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('"パン', "quote"),
        ('""', "quote"),
        ("OR パン", "or"),
        ("パン OR", "or"),
        ("パン OR -米", "or"),
        ("-パン OR 米", "or"),
        ("パ*ン", "star"),
        ("(パン OR 米) 朝", "brackets"),
        ("a,b,c,d,e,f", "searches"),
        ("a " * 31, "terms"),
    ],
)
def test_what_could_be_misread_is_refused(text, cause):
    with pytest.raises(QueryError, match=cause):
        parse(text)


def test_signs_inside_a_word_belong_to_it():
    assert parse("Wi-Fi 1,000円")[0].wanted_terms == [Term("Wi-Fi"), Term("1,000円")]
