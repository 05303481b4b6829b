from dataclasses import replace

from learning.dates import boilerplate_key, find_dates, region_of
from learning.document import Document
from learning.text.html import read_page

PAGE = """<title>2019年1月の記録</title><nav><ul><li><a href=a>2018年12月</a></ul></nav>
<main><h2>2019年1月5日</h2><p>{}に海へ行った。波が高く、帰りの船はずいぶん揺れた。</p>
<table><tr><td>2019/1/6<td>晴れ</table><ul><li>2019/1/7 買い物</ul><p>2019/1/8</p></main>
<div class=comments><p>2019/1/9 いいですね</p></div><footer>© 2019</footer>"""


def of_each_date(function, document):
    return [function(document, found.start, found.end) for found in find_dates(document)]


def test_each_date_is_given_its_part_of_the_page():
    regions = of_each_date(region_of, read_page(PAGE.format("1月4日")))
    assert regions == ["title", "menu", "heading", "prose", "table", "list", "line", "comment", "footer"]


def test_plain_text_has_lines_and_prose():
    assert of_each_date(region_of, Document("3月8日\n昨日は雨だった。")) == ["line", "prose"]


def test_only_what_one_site_repeats_outside_the_body_shares_a_key():
    def keys(day, url):
        page = replace(read_page(PAGE.format(day)), url=url)
        return set(of_each_date(boilerplate_key, page)) - {None}

    first = keys("1月4日", "https://a.example/1")
    assert len(first) == 3
    assert keys("昨日", "https://a.example/2") == first
    assert keys("1月4日", "https://b.example/1").isdisjoint(first)
