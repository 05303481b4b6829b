import io
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.exchange.readers import formats
from annotator.exchange.readers.file import File
from annotator.exchange.readers.problems import UnreadableError

TEXT = "さんと駅前で待ち合わせて、映画を見た。"


@pytest.mark.parametrize(
    ("character", "euc"), [("髙", b"\xfc\xe2"), ("﨑", b"\xf9\xf5"), ("①", b"\xad\xa1"), ("∑", b"\xad\xf4")]
)
def test_the_characters_that_windows_added_are_read_as_browsers_read_them(read, character, euc):
    jis = b"\x1b$B" + bytes(byte - 0x80 for byte in euc) + b"\x1b(B"
    assert read("a.txt", euc + TEXT.encode("euc_jp")).texts == [character + TEXT]
    assert read("a.txt", jis + TEXT.encode("iso2022_jp")).texts == [character + TEXT]


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "iso2022_jp", "utf-8", "utf-16"])
@given(st.text("あうかきしたてのはまるんアーパン", min_size=3, max_size=30))
def test_a_line_of_little_but_kana_is_read(read, encoding, kana):
    assert read("a.txt", kana + "。", encoding).texts == [kana + "。"]


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp", "iso2022_jp", "utf-8"])
def test_japanese_may_begin_late_in_a_page(read, encoding):
    assert read("a.html", f"<style>{'p {}' * 80_000}</style><p>{TEXT}", encoding).texts == [TEXT]


def test_damage_late_in_a_table_refuses_it_whole_with_the_line(read):
    found = read("a.csv", ("本文\n" + f"{TEXT}\n" * 5000).encode() + b"\xff\n")
    assert (found.texts, "near line 5002" in found.refusal.cause) == ([], True)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_a_huge_single_entry_is_refused_from_its_start_alone(name):
    sizes = []

    class Endless(io.BytesIO):
        def read(self, size):
            sizes.append(size)
            return b"a" * size

    with pytest.raises(UnreadableError, match="longer than"):
        formats.read_file(File(name, 499_000_000, Endless, ZoneInfo("UTC"), {}), plain=True)
    assert sum(sizes) < 1_000_000


@pytest.mark.parametrize(
    "texts",
    [
        ['"おはよう"と言った。', "寝た。"],
        ['"行くよ と言った。', "歩いた。", '"またね"'],
        ['"着いた"', '"まだ？"と聞いた。'],
    ],
)
def test_a_tsv_cell_may_begin_with_speech(read, texts):
    assert (
        read("a.tsv", "id\ttext\n" + "".join(f"{i}\t{text}\n" for i, text in enumerate(texts))).texts == texts
    )


@pytest.mark.parametrize("table", ['id\ttext\n1\t"""朝""\nだ。"\n', 'text\n"""朝""\nだ。"\n'])
def test_a_spreadsheets_tsv_keeps_its_quoting(read, table):
    assert read("a.tsv", table).texts == ['"朝"\nだ。']
