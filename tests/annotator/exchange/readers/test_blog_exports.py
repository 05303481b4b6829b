import pytest

MOVABLE_TYPE = """AUTHOR: 甲
TITLE: 朝 &amp; <夜>
BASENAME: 2010/06/01
STATUS: Publish
CONVERT BREAKS: 1
DATE: 06/01/2010 09:30:00 PM
-----
BODY:
起きた
歩いた<br />
-----
線の下
--------
長い線の下
-----
EXTENDED BODY:
寝た
-----
KEYWORDS: 日記
-----
COMMENT:
AUTHOR: 読者
IP: 192.0.2.9
いいですね
-----
--------
PATH: a.html
TITLE: 下書き
STATUS: Draft
-----
BODY:
秘密
-----
--------
TITLE: 写真
DATE: そのうち
-----
BODY:
<img src="a.jpg">
-----
--------
"""
RSS = """<?xml version="1.0" encoding="Shift_JIS"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/"><channel><title>日記</title>
<item><title>散歩</title><link>https://example.com/1</link><author>a@example.com (甲)</author>
<pubDate>Tue, 01 Jun 2010 20:00:00 +0000</pubDate><description>起き…</description>
<content:encoded><![CDATA[<p>起きた。</p><script>x()</script>]]></content:encoded></item>
<item><description>寝た。</description></item>
</channel></rss>"""


def wxr(*items):
    return (
        '\n<?xml version="1.0"?>\n<rss version="2.0" xmlns:wp="http://wordpress.org/export/1.2/"><channel>\n'
        + "".join(f"<item>{item}</item>\n" for item in items)
        + "</channel></rss>"
    )


def atom(*entries):
    return (
        '<feed xmlns="http://www.w3.org/2005/Atom" xmlns:app="http://purl.org/atom/app#" '
        'xmlns:blogger="http://schemas.google.com/blogger/2018"><author><name>甲</name></author>'
        + "".join(f"<entry>{entry}<content>a &lt;b&gt; c</content></entry>" for entry in entries)
        + "</feed>"
    )


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_movable_type_keeps_published_posts_and_counts_the_rest(read, newline):
    found = read("export.log", MOVABLE_TYPE.replace("\n", newline), "cp932")
    post, photo = found.documents
    assert post.text == "起きた\n歩いた\n-----\n線の下\n--------\n長い線の下\n\n寝た"
    assert (post.key, post.author, post.title) == ("2010/06/01", "甲", "朝 & <夜>")
    assert post.published.isoformat() == "2010-06-01T21:30:00+09:00"
    assert (photo.key, photo.text, photo.published) == ("export.log#3", "写真", None)
    assert found.left_out == ["comment", "draft", "time"]


def test_a_movable_type_post_that_is_cut_off_is_not_half_read(read):
    found = read("a.txt", MOVABLE_TYPE + "TITLE: 続き\n-----\nBODY:\n途中ま")
    assert (len(found.documents), found.refusal.row) == (2, 42)


def test_wordpress_keeps_published_posts_and_pages_only(read):
    body = "<content:encoded>文</content:encoded>"
    found = read(
        "a.xml",
        wxr(
            "<guid>g1</guid><wp:post_date_gmt>2010-06-01 20:00:00</wp:post_date_gmt>"
            '<content:encoded><![CDATA[起きた\x08\n歩いた\n\n[caption id="1"]猫[/caption][笑]]]>'
            "</content:encoded>"
            "<wp:comment><wp:comment_content>いいですね</wp:comment_content></wp:comment>",
            "<wp:post_type>page</wp:post_type><wp:post_date_gmt>0000-00-00 00:00:00</wp:post_date_gmt>"
            f"<wp:post_date>2010-06-03 08:00:00</wp:post_date>{body}",
            *(f"<wp:status>{status}</wp:status>{body}" for status in ("draft", "future", "private", "trash")),
            f"<wp:post_password>x</wp:post_password>{body}",
            f"<wp:post_type>attachment</wp:post_type>{body}",
        ),
    )
    assert found.texts == ["起きた\n歩いた\n\n猫\n[笑]", "文"]
    assert [str(d.published) for d in found.documents] == [
        "2010-06-02 05:00:00+09:00",
        "2010-06-03 08:00:00+09:00",
    ]
    assert found.left_out == ["comment", "deleted", "draft", "not_a_post", "password", "private", "scheduled"]


def test_a_damaged_wordpress_item_does_not_stop_the_others(read):
    found = read("a.xml", wxr("<title>朝 < 夜</title>", "<title>昼</title>"))
    assert (found.texts, found.refusal.row) == (["昼"], 4)


@pytest.mark.parametrize("encoding", ["cp932", "utf-8", "euc_jp", "utf-16"])
def test_a_feed_gives_whole_posts_whatever_encoding_it_declares(read, encoding):
    found = read("feed", RSS, encoding)
    assert (found.texts, found.keys) == (["起きた。", "寝た。"], ["https://example.com/1", "feed#2"])
    post = found.documents[0]
    assert (post.author, post.title, str(post.published)) == ("甲", "散歩", "2010-06-02 05:00:00+09:00")


def test_a_feed_that_is_cut_off_keeps_only_its_finished_posts(read):
    found = read("a.xml", RSS[: RSS.index("た。</description></item>\n</ch")])
    assert found.texts == ["起きた。"]
    assert "cut off" in found.refusal.cause


def test_blogger_exports_leave_out_comments_drafts_and_settings(read):
    kind = '<category term="http://schemas.google.com/blogger/2008/kind#{}"/>'.format
    takeout = (
        "<blogger:type>{}</blogger:type><blogger:status>{}</blogger:status>"
        "<author><name>乙</name><blogger:type>BLOGGER</blogger:type></author>"
    ).format
    found = read(
        "feed.atom",
        atom(
            *map(kind, ("post", "comment", "template")),
            kind("post") + "<app:control><app:draft>yes</app:draft></app:control>",
            *(takeout("POST", "LIVE"), takeout("COMMENT", "LIVE"), takeout("POST", "DRAFT")),
        ),
    )
    assert [(d.author, d.text) for d in found.documents] == [("甲", "a <b> c"), ("乙", "a <b> c")]
    assert found.left_out == ["comment", "comment", "draft", "draft", "not_a_post"]


@pytest.mark.parametrize("root", ["", ' xmlns:wp="http://wordpress.org/export/1.2/"'])
def test_xml_entities_and_deep_nesting_are_refused(read, tmp_path, root):
    outside = tmp_path / "outside.txt"
    outside.write_text("outside")
    feed = f"<rss{root}><channel><item><title>{{}}</title></item></channel></rss>".format
    found = read("a.xml", f'<!DOCTYPE rss [<!ENTITY x SYSTEM "{outside.as_uri()}">]>' + feed("&x;"))
    assert (found.texts, "entities" in found.refusal.cause) == ([], True)
    assert "nested" in read("a.xml", feed("<b>" * 1000)).refusal.cause


@pytest.mark.parametrize(
    "front",
    [
        "---\ntitle: 散歩\nauthor:\n  name: 甲\ndate: 2010-06-01T20:00:00Z\ndraft: false\n---",
        "---\n# note\nTitle: '散歩'\nauthors: [甲]\npublished: true\npubDate: 2010-06-02 5:00 +0900\n---",
        '+++\ntitle = "散歩"\nauthor = "甲"\ndate = 2010-06-02T05:00:00\n+++',
    ],
)
def test_front_matter_describes_the_post_and_is_no_part_of_its_text(read, front):
    post = read("a.md", front + "\n**起きた**\n[歩いた](https://example.com){{< map 1 >}}\n").document
    assert (post.text, post.title, post.author) == ("起きた\n歩いた", "散歩", "甲")
    assert str(post.published) == "2010-06-02 05:00:00+09:00"


def test_markdown_without_front_matter_takes_its_heading_and_the_date_in_its_name(read):
    post = read("2010-06-01-walk.md", "# 散歩\n\n起きた。\n").document
    assert (post.title, str(post.published)) == ("散歩", "2010-06-01")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("draft: true", "draft"),
        ("published: false", "draft"),
        ("private: yes", "private"),
        ("password: x", "password"),
        ("date: 2999-01-01", "scheduled"),
    ],
)
def test_unpublished_markdown_is_left_out(read, line, reason):
    found = read("a.md", f"---\n{line}\n---\n秘密\n")
    assert (found.texts, found.left_out) == ([], [reason])


def test_broken_front_matter_is_refused_with_its_line(read):
    assert "line 3" in read("a.md", "---\ntitle: 朝\ndate: a: b\n---\n文\n").refusal.cause


def test_a_feed_item_with_unclosed_elements_does_not_stop_the_others(read):
    found = read("a.xml", RSS.replace("</description>\n<content:encoded>", "<content:encoded>"))
    assert found.texts[-1] == "寝た。"


@pytest.mark.parametrize("key", ["PS:", "NOTE:", "TO DO:"])
def test_a_rule_and_a_word_in_capitals_are_part_of_the_post(read, key):
    export = f"TITLE: 題\n-----\nBODY:\n前\n-----\n{key}\n後\n-----\nEXCERPT:\n概要\n-----\n--------\n"
    assert read("a.txt", export).texts == [f"前\n-----\n{key}\n後"]


@pytest.mark.parametrize("name", ["markdown_with_smartypants", "commonmark", "gfm"])
def test_movable_type_renders_each_markdown_filter(read, name):
    assert read("a.txt", f"CONVERT BREAKS: {name}\n-----\nBODY:\n**朝**だ\n-----\n--------\n").texts == [
        "朝だ"
    ]


def test_stray_markup_in_what_is_never_read_costs_no_wordpress_post(read):
    found = read(
        "a.xml",
        wxr(
            "<title>朝 & 夜&hellip;</title><link>https://example.com/?a&b</link>"
            "<content:encoded><![CDATA[<category>甲</category> &amp; 乙]]></content:encoded>"
            "<wp:postmeta><wp:meta_value>a < b <i></wp:meta_value></wp:postmeta><description/>"
            "<wp:comment><![CDATA[a]]>b]]></wp:comment><dc:creator>丙</dc:creator>"
        ),
    )
    assert (found.document.title, found.document.text, found.document.author) == ("朝 & 夜…", "甲 & 乙", "丙")


@pytest.mark.parametrize(
    "media",
    [
        "<m:content><m:title>写真</m:title><m:description>写真についての長い説明</m:description></m:content>",
        '<m:title type="plain">写真</m:title><m:description/>',
        "<itunes:summary>録音についての長い説明</itunes:summary>",
    ],
)
def test_a_caption_does_not_take_the_place_of_its_post(read, media):
    feed = (
        '<rss version="2.0" xmlns:m="http://search.yahoo.com/mrss/"><channel><item>{}</item></channel></rss>'
    )
    post = "<title>題</title><description>歩いた。</description>"
    for item in (media + post, post + media):
        document = read("a.rss", feed.format(item)).document
        assert (document.title, document.text) == ("題", "歩いた。")
    assert read("a.rss", feed.format("<m:description>猫</m:description>")).texts == ["猫"]


@pytest.mark.parametrize(
    "front",
    [
        "title: 散歩\ntags:\n\t- 朝\ndraft: DRAFT\n---",
        "-----\ntitle: 散歩\ndraft: DRAFT\n-----",
        '{\n  "title": "散歩",\n  "params": {\n    "a": 1\n  },\n  "draft": DRAFT\n}',
        '{"title": "散歩", "draft": DRAFT}',
        '"title": "散歩",\n"draft": DRAFT\n;;;',
        ';;;\n"title": "散歩",\n"draft": DRAFT\n;;;',
    ],
)
def test_each_form_of_front_matter_is_read(read, front):
    post = read("a.md", front.replace("DRAFT", "false") + "\n歩いた。\n\n---\n").document
    assert (post.title, post.text) == ("散歩", "歩いた。")
    assert read("a.md", front.replace("DRAFT", "true") + "\n歩いた。\n").left_out == ["draft"]


@pytest.mark.parametrize("start", ["PS: 朝\n---", "title: 朝\nだった\n---", "{{< map >}}朝"])
def test_prose_is_not_taken_for_front_matter(read, start):
    assert "朝" in read("a.md", start + "\n歩いた。\n").document.text


HATENA = """<?xml version="1.0" encoding="UTF-8"?>
<diary>
<day date="2008-05-01" title=""><body>
*1209643200*[日常][食]夕飯
[http://example.com/:title=駅前の店]で食べた((並んだ))。[f:id:a:20080501210000j:image]
-餃子
&gt;&gt;
うまい
&lt;&lt;
&lt;!-- 下書き --&gt;
====
&gt;|ruby|
*a &lt;b&gt;
||&lt;
</body><comments><comment><username>読者</username><body>A & B</body></comment></comments></day>
<day date="2008-05-02" title="休み"><body>
*p1*朝
寝た。
*1209729600*夜
起きた。
</body></day>
</diary>"""


def test_a_hatena_diary_gives_each_day_without_its_notation_or_comments(read):
    found = read("a.xml", HATENA)
    first, second = found.documents
    assert first.text == "夕飯\n\n駅前の店で食べた（並んだ）。\n\n餃子\n\nうまい\n\n*a <b>"
    assert (first.title, str(first.published)) == ("夕飯", "2008-05-01 21:00:00+09:00")
    assert (second.key, second.title, str(second.published)) == ("2008-05-02", "休み", "2008-05-02")
    assert (found.left_out, found.refused) == (["comment"], [])
