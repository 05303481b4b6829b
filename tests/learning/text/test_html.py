from datetime import UTC, date, datetime
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from learning.text.html import MAX_DEPTH, TooDeepError, read_fragment, read_page

PROSE = "<p>朝から雨だったので、家で本を読んで過ごした。夕方に少しだけ散歩へ出た。</p>" * 3


def furniture_of(html):
    page = read_page(html)
    return [page.text[start:end] for start, end, _, body in page.layout.stretches if not body]


def test_the_title_comes_first_and_blocks_are_parted_by_an_empty_line():
    page = read_page("<title> 雨の\n日 </title><h1>見出し</h1>一行目<br>二<b>行</b>目<ul><li>甲<li>乙</ul>")
    assert page.title == "雨の 日"
    assert page.text == "雨の 日\n\n見出し\n\n一行目\n二行目\n\n甲\n\n乙"


@pytest.mark.parametrize(
    "unseen",
    [
        "<script>x</script>",
        "<style>x</style>",
        "<noscript>x</noscript>",
        "<template>x</template>",
        "<!-- x -->",
        "<span hidden>x</span>",
        '<span style="DISPLAY: none">x</span>',
        "<ruby><rp>(</rp><rt>x</rt><rp>)</rp></ruby>",
        "\0\ud800",
    ],
)
def test_what_a_reader_cannot_see_is_left_out(unseen):
    assert read_page(f"<p>朝{unseen}日</p>").text == "朝日"


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("朝から\n  雨だ", "朝から雨だ"),
        ("rainy\n  day", "rainy day"),
        ("<pre>朝\n  夜</pre>", "朝\n  夜"),
        ("朝<br><br><br>夜", "朝\n\n夜"),
        ("<time>2019-03-08</time><time>2019-03-09</time>", "2019-03-08 2019-03-09"),
        ("1<b>5</b>日", "15日"),
        ("&lt;b&gt; &amp; &#x1F600;", "<b> & 😀"),
    ],
)
def test_white_space_is_as_a_browser_shows_it(html, text):
    assert read_fragment(html).text == text


def test_a_stretch_knows_its_enclosing_tags():
    page = read_page('<dl id="news"><dt class="day  new">3月8日</dt></dl>')
    elements, (stretch,) = page.layout
    inner = elements[stretch.element]
    assert (inner.tag, inner.classes, elements[inner.parent].id) == ("dt", "day new", "news")


@pytest.mark.parametrize(
    "furniture",
    [
        "<nav>案内</nav>",
        "<footer>案内</footer>",
        '<div id="sideBar">案内</div>',
        '<div role="navigation">案内</div>',
        '<div class="comments-area"><p>案内</p></div>',
        "<form><p>案内</p></form>",
    ],
)
def test_menus_side_bars_and_footers_are_kept_but_are_not_body(furniture):
    assert furniture_of(PROSE + furniture) == ["案内"]


def test_an_old_table_layout_has_furniture_too():
    menu = "".join(f'<a href="/{i}">頁{i}</a><br>' for i in range(3))
    html = f"<table><tr><td>{menu}<td>{PROSE}</table><center>Copyright 2001</center>"
    assert furniture_of(html) == ["頁0", "頁1", "頁2", "Copyright 2001"]


@pytest.mark.parametrize("wrapper", ["has-sidebar", "sidebar-right", "menu-open"])
def test_a_wrapper_class_does_not_blank_the_page(wrapper):
    assert furniture_of(f'<div class="{wrapper}">{PROSE}<aside>案内</aside></div>') == ["案内"]


def test_a_fragment_is_all_body():
    assert all(stretch.body for stretch in read_fragment(f"{PROSE}<footer>結び</footer>").layout.stretches)


@pytest.mark.parametrize(
    ("markup", "published"),
    [
        (
            '<meta property="article:published_time" content="2019-03-08T12:00:00Z">',
            datetime(2019, 3, 8, 12, tzinfo=UTC),
        ),
        ('<meta name="DC.date" content="2019/3/8">', date(2019, 3, 8)),
        (
            '<script type="application/ld+json">{"@graph":[{"datePublished":"2019-03-08"}]}</script>',
            date(2019, 3, 8),
        ),
        (
            '<article><time class="updated" datetime="2020-01-01"></time><time>2019年3月8日</time>',
            date(2019, 3, 8),
        ),
        ('<abbr class="published" title="2019-03-08T21:05">夜</abbr>', datetime(2019, 3, 8, 21, 5)),
        ('<!-- <rdf:Description dc:date="2019-03-08" /> -->', date(2019, 3, 8)),
        ('<meta name="date" content="0001-01-01T00:00:00Z">', None),
        ('<meta name="date" content="2019-02-30"><script type="application/ld+json">{</script>', None),
        ('<aside><time datetime="2019-03-08"></time></aside>', None),
    ],
)
def test_the_published_day_comes_from_the_markup(markup, published):
    assert read_page(f"<body>{markup}").published == published


def test_the_author_and_url_come_from_the_markup():
    page = read_page('<link rel="canonical" href="https://example.com/a"><meta name="author" content="雨森">')
    assert (page.author, page.url) == ("雨森", "https://example.com/a")


def test_only_a_web_address_is_a_url():
    assert read_page('<link rel="canonical" href="javascript:alert(1)">').url == ""


@pytest.mark.parametrize(
    "tags", ["<div>", "<b>", "<ul><li>", "<li><dd>", "<span><div></span>", "<table><tr><td>"]
)
def test_nesting_far_past_real_use_is_refused(tags):
    with pytest.raises(TooDeepError):
        read_page(tags * 100_000)


def test_many_different_unclosed_styles_are_refused():
    with pytest.raises(TooDeepError):
        read_fragment("".join(f'<p><font color="#{i:06}">字</p>' for i in range(1000)))


@pytest.mark.parametrize(
    "item", ["<p><font size=2>字", "<li><p>字</li>", "<dt>字<dd>", "<tr><td><font size=2>字"]
)
def test_long_pages_that_omit_end_tags_are_read(item):
    opening = "<table>" if "<td>" in item else ""
    assert read_page(opening + item * (MAX_DEPTH + 1)).text.count("字") == MAX_DEPTH + 1


def test_deep_nesting_within_the_limit_is_read():
    assert read_page("<div>" * (MAX_DEPTH - 1) + "底").text == "底"


MARKUP = "<p> </p> <div> </div> <br> <pre> <b> <nav> <td> <table> <title> </title> <!-- --> <svg> &#0; &#xD800; < 字"


@given(st.lists(st.sampled_from([*MARKUP.split(), " ", "\n"]) | st.characters(), max_size=30).map("".join))
def test_stretches_cover_all_the_text_of_any_input(html):
    page = read_page(html)
    elements, stretches = page.layout
    assert b"\0" not in page.text.encode()
    assert all(a.end <= b.start for a, b in pairwise(stretches))
    assert all(element.parent < i for i, element in enumerate(elements))
    covered = "".join(page.text[start:end] for start, end, _, _ in stretches)
    assert "".join(covered.split()) == "".join(page.text.split())


@pytest.mark.parametrize(
    "after",
    [
        '<div id="comments"><article><p>{}</p></article></div>',
        '<ol class="commentlist"><li>{}</li></ol>',
        '<div id="footer">{}</div>',
        '<div id="pageTop"><a>上へ</a></div><p><a>このページの先頭へ戻る</a></p>',
    ],
)
def test_what_follows_a_short_post_is_not_body_however_long(after):
    page = read_page("<div><p>駅まで歩いた。</p></div>" + after.format("私も昨日歩きました。" * 30))
    assert [page.text[s.start : s.end] for s in page.layout.stretches if s.body] == ["駅まで歩いた。"]
