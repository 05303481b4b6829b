"""Japanese eras. The first year of each is 1 more than the number given here."""

# Name, ligature, Latin initial, and the year before the era's first.
_TABLE = (
    ("明治", "㍾", "M", 1867),
    ("大正", "㍽", "T", 1911),
    ("昭和", "㍼", "S", 1925),
    ("平成", "㍻", "H", 1988),
    ("令和", "㋿", "R", 2018),
)
ERAS = {form: year for name, ligature, _, year in _TABLE for form in (name, ligature)}
ERA_INITIALS = {form: year for name, _, initial, year in _TABLE for form in (initial, name[0])}
