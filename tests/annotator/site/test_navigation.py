import pytest
from selectolax.lexbor import LexborHTMLParser

from annotator.accounts.models import Role
from annotator.corpus.models import Corpus


def links(html, within):
    return LexborHTMLParser(html).css(f"header {within} a")


@pytest.mark.parametrize("role", list(Role))
@pytest.mark.parametrize("overlap", [0, 20])
def test_the_header_leads_to_every_page_that_a_person_may_open_and_to_no_other(person, role, overlap):
    Corpus.objects.update(overlap_percent=overlap)
    person("colleague")
    visitor, reached = person("visitor", role), set()
    for place in links(visitor.page(""), "nav"):
        reached |= {a.attrs["href"] for a in links(visitor.get(place.attrs["href"]).content.decode(), "nav")}
    every = "tag dates entries explore explore/dates explore/text words review models data people settings"
    every += " publish rounds gold"
    paths = ["/c/diaries/", *(f"/c/diaries/{page}/" for page in every.split())]
    assert reached == {path for path in paths if visitor.get(path).status_code == 200}


@pytest.mark.parametrize(
    ("path", "marked"),
    [
        ("", ["Home"]),
        ("answers/dates/", ["Tag", "Dates"]),
        ("explore/dates/", ["Explore", "By date"]),
        ("review/sentences/conflicts/", ["Quality", "Review"]),
        ("settings/", ["Settings"]),
    ],
)
def test_the_header_marks_where_one_is(person, path, marked):
    corpus = Corpus.objects.create(name="日記 2")
    html = person("visitor", Role.ADMIN, corpus).get(f"/c/{corpus.name}/{path}").content.decode()
    assert [a.text() for a in links(html, "nav") if "aria-current" in a.attrs] == marked
