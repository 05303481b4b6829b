import io
import os
import subprocess
import sys
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.exchange.readers import limits

PNG = b"\x89PNG\r\n\x1a\n" + bytes(50)
FILES = {
    "b/2.txt": "夜だ。",
    "b/1": "昼だ。",
    "a.html": "<p>朝だ。</p>",
    "bad.csv": "x,y\n1,2\n",
    "photo.png": PNG,
    "site.css": "p {}",
    "sitemap.xml": "<urlset></urlset>",
    ".git/config": "[core]",
    "__MACOSX/a.txt": "x",
    "~$book.xlsx": "x",
}


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def test_a_folder_and_its_zip_give_the_same_entries_and_one_bad_file_stops_nothing(read, read_path, tmp_path):
    for name, content in FILES.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    for found in (read_path(tmp_path), read("a.zip", zipped(FILES))):
        assert (found.keys, found.texts) == (["a.html", "b/1", "b/2.txt"], ["朝だ。", "昼だ。", "夜だ。"])
        assert (len(found.refused), found.left_out) == (1, ["not_text"] * 6)


@pytest.mark.skipif(sys.platform != "linux", reason="needs pipes, links and file names that are bytes")
def test_a_folder_may_hold_pipes_loops_and_cp932_names(read_path, tmp_path):
    os.mkfifo(tmp_path / "pipe.txt")
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "self.txt").symlink_to(tmp_path / "self.txt")
    (tmp_path / os.fsdecode("日記.txt".encode("cp932"))).write_text("朝だ。", "utf-8")
    assert read_path(tmp_path).keys == ["日記.txt"]


@pytest.mark.parametrize("encoding", ["cp932", "utf-8"])
def test_zip_names_without_the_utf8_flag_are_decoded(read, encoding):
    name = "予定表/①.txt".encode(encoding)
    data = zipped({"x" * len(name): "朝だ。"}).replace(b"x" * len(name), name)
    assert read("a.zip", data).keys == ["予定表/①.txt"]


def test_zip_paths_cannot_climb_out(read):
    assert read("a.zip", zipped({"../../a.txt": "朝", "/b.txt": "夜"})).keys == ["a.txt", "b.txt"]


def test_zips_nest_up_to_the_limit(read):
    data = zipped({"a.txt": "朝"})
    for _ in range(limits.MAX_ZIP_DEPTH - 1):
        data = zipped({"in.zip": data})
    assert read("a.zip", data).keys == ["in.zip/in.zip/a.txt"]
    assert "nested" in read("a.zip", zipped({"in.zip": data})).refusal.cause


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [
        ("MAX_ZIP_FILES", 1, "more than 1 files"),
        ("MAX_UNPACKED_BYTES", 9000, "Unpacked"),
    ],
)
def test_a_zip_past_a_limit_is_refused_at_once(read, monkeypatch, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)
    found = read("a.zip", zipped({"a.txt": "a" * 5000, "b.txt": "b" * 5000}))
    assert (found.texts, cause in found.refusal.cause) == ([], True)


def test_zips_inside_a_zip_share_its_allowance(read, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 9000)
    inner = zipped({"a.txt": "a" * 5000})
    found = read("a.zip", zipped({"1.zip": inner, "2.zip": inner}))
    assert (found.keys, "Unpacked" in found.refusal.cause) == (["1.zip/a.txt"], True)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.png", PNG, "kind of file"),
        ("a.pdf", "%PDF-1.4\n", "kind of file"),
        ("a.docx", zipped({"[Content_Types].xml": "<x/>"}), "kind of file"),
        ("a.xml", "<urlset></urlset>", "kind of file"),
        ("a.zip", b"PK\3\4 and no more", "damaged"),
        ("a.txt", "朝だった。\n昼だった。\n".encode() + b"\x81\xff" + "夜だった。".encode(), "near line 3"),
        ("a.html", "<div>" * 100_000, "nested"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_named_file_that_cannot_be_read_is_refused_with_the_cause(read, name, content, cause):
    assert cause in read(name, content).refusal.cause


def test_a_missing_file_is_refused_and_an_empty_one_left_out(read, read_path, tmp_path):
    assert "no such file" in read_path(tmp_path / "a.csv").refusal.cause
    assert read("a.csv", "").left_out == read("a.txt", " \n").left_out == ["empty"]


@pytest.mark.parametrize(
    ("content", "format"),
    [
        ("朝だ。", "Text"),
        ('{"text": "朝だ。"}\n', "JSON"),
        ("<!-- saved -->\n<P>朝だ。</P>", "HTML"),
        ("---\ntitle: 題\n---\n朝だ。", "Markdown"),
        ("title,text\n題,朝だ。\n", "CSV"),
    ],
)
def test_standard_input_is_told_by_its_content(read, content, format):
    found = read("-", content)
    assert (found.texts, found.sources[0].format) == (["朝だ。"], format)


@pytest.mark.parametrize(
    "text", ["[日記] 朝だ。", "{朝だ}", "<お知らせ>", "PS: 朝だ。\n-----\n夜だ。", "---\n朝\n---"]
)
def test_prose_that_looks_a_little_like_markup_stays_plain(read, text):
    assert read("a.txt", text).texts == [text]


def test_a_page_keeps_its_layout_and_its_time_moves_to_the_corpus_zone(read):
    page = '<meta property="article:published_time" content="2010-06-01T20:00:00Z"><p>朝だ。</p>'
    document = read("a.html", page).document
    assert (str(document.published), len(document.layout.stretches)) == ("2010-06-02 05:00:00+09:00", 1)


PIECES = (
    *(
        "text",
        "entry",
        "position",
        "event",
        "label",
        "annotation_id",
        "data",
        "朝",
        "1",
        "\n",
        "\r",
        ",",
        '"',
    ),
    *("{", "}", "[", "]", ":", "\\u0000", "\0", "---\n", "+++\n", "-----\nBODY:\n", "TITLE: ", "<rss>"),
    *("<item>", "</item>", "<title>", "<![CDATA[", "&#0;", "&#xD800;", "</rss>", "<p>"),
)


@given(
    st.sampled_from([".csv", ".jsonl", ".json", ".md", ".xml", ".rss", ".html", ".txt", ".zip", ""]),
    st.lists(st.sampled_from(PIECES)).map("".join) | st.binary(),
)
def test_no_input_raises_or_gives_text_that_cannot_be_stored(read, suffix, content):
    for document in read("a" + suffix, content).documents:
        assert document.key
        assert b"\0" not in (document.text + document.title + document.key).encode()


def test_importing_the_readers_loads_no_format_library():
    code = "import sys, annotator.exchange.readers; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"chardet", "feedparser", "openpyxl", "yaml", "markdown_it", "selectolax"} & set(
        loaded.split()
    )


@pytest.mark.parametrize("declared", ["utf-8", "iso-8859-1", "euc-jp"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc_jp", "iso2022_jp"])
def test_a_page_saved_in_another_encoding_than_it_declares_is_not_garbled(read, declared, encoding):
    text = "六時に起きて、公園を歩いた。"
    assert read("a.html", f'<meta charset="{declared}"><p>{text}</p>', encoding).texts == [text]
