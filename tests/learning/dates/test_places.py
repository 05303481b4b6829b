from learning.dates import find_dates, like_dates
from learning.document import Document
from learning.text.html import read_page


def run_of(document, index):
    return next((run for run in like_dates(document, find_dates(document)) if index in run), [index])


def test_an_archive_list_is_one_run():
    links = "".join(f"<li><a>2019年{month}月</a></li>" for month in (3, 2, 1))
    page = read_page(f"<h2>2019年4月</h2><p>2019年5月に行く。</p><ul>{links}</ul>")
    assert run_of(page, 3) == [2, 3, 4]
    assert run_of(page, 0) == [0]


def test_dates_in_prose_stand_alone():
    assert run_of(Document("3月8日に着いた。\n3月9日に帰った。"), 1) == [1]


def test_the_date_headings_of_a_plain_diary_are_one_run():
    assert run_of(Document("3月8日\n雨。3月20日は晴れるだろう。\n3月9日\n晴れ。"), 0) == [0, 2]


def test_fields_with_different_names_are_different_runs():
    rows = "<tr><th>更新日<td>2019/3/1<tr><th>開催日<td>2019/3/8" * 2
    assert run_of(read_page(f"<table>{rows}</table>"), 1) == [1, 3]
