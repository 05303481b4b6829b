import pytest

from learning.text.html import read_page
from learning.text.parsed import with_sentences
from learning.text.prose import is_prose, prose_flags


@pytest.mark.parametrize(
    "text",
    [
        "駅まで歩いた",
        "7時起床",
        "ジョギング。",
        "Python 3.12 を入れた。",
        "寝坊した^^;",
        "https://example.com/a/b を読んだ。",
    ],
)
def test_a_diary_line_is_prose_however_short(text):
    assert is_prose(text)


@pytest.mark.parametrize(
    "text",
    [
        "https://example.com/日記",
        "x = 1",
        "参考文献",
        "今日やったこと",
        "## 今日の予定",
        "| 朝 | パンと卵 |",
        "// 値を返す",
        "2010/06/15",
        "。",
    ],
)
def test_addresses_code_and_headings_are_not(text):
    assert not is_prose(text)


def test_the_layout_sets_headings_cells_code_and_menus_apart():
    page = with_sentences(
        read_page(
            "<title>私の日記</title><nav>はじめに読んでください。</nav><h2><a>海へ行った</a></h2>"
            "<p><code>ls</code>を打って、<a>寝た。</a></p><pre><code><span>「値がない」と出す。</span></code></pre>"
            "<table><tr><td>朝の体温<td><font>昼から泳いだ。</font></table>"
        )
    )
    prose = [
        page.text[s.start : s.end] for s, flag in zip(page.sentences, prose_flags(page), strict=True) if flag
    ]
    assert prose == ["lsを打って、寝た。", "昼から泳いだ。"]
