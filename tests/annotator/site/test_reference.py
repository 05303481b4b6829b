from selectolax.lexbor import LexborHTMLParser


def test_the_reference_gives_required_fields_limits_and_allowed_values(admin):
    page = LexborHTMLParser(admin.get("/api/").content.decode())
    rows = {tuple(cell.text() for cell in row.css("td")[:2]) for row in page.css("tr")}
    assert rows >= {
        ("kind required", 'string, "sentences" | "dates"'),
        ("role required", 'string, "annotator" | "reviewer" | "admin"'),
        ("days", "integer, at least 1, at most 90, default 7"),
    }
