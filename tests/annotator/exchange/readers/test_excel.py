import io
from datetime import date, datetime

import openpyxl


def workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def test_typed_cells_are_read_below_a_title(read):
    rows = [
        ["ブログ一覧"],
        [],
        [None, "記事ID", "日付", "本文", "イベント", "時間帯"],
        [None, 1.0, date(2010, 6, 15), "'=起きた_x000D_。", True, "朝", "欄外のメモ"],
        [None, 2, datetime(2010, 6, 16, 21, 30), "眠い。", 0],
    ]
    found = read("a.xlsx", workbook(diary=rows))
    assert found.texts == ["=起きた\r。", "眠い。"]
    assert [d.published.isoformat() for d in found.documents] == ["2010-06-15", "2010-06-16T21:30:00+09:00"]
    assert found.labels == [("1", 0, "morning", ""), ("2", 0, "non_event", "")]


def test_every_visible_sheet_with_text_is_read(read):
    table = [["本文"], ["朝だ。"]]
    found = read("a.xlsx", workbook(notes=[["説明"]], june=table, july=table, old=table, hidden=["old"]))
    assert (found.keys, found.left_out) == (["a.xlsx#2", "a.xlsx/july#2"], ["sheet", "sheet"])


def test_an_error_value_is_not_taken_for_text(read):
    refusal = read("a.xlsx", workbook(diary=[["本文"], ["#NAME?"]])).refusal
    assert (refusal.row, "#NAME?" in refusal.cause) == (2, True)


def test_old_and_damaged_workbooks_say_what_to_do(read):
    assert "Save it as .xlsx" in read("a.xls", b"\xd0\xcf\x11\xe0" + bytes(100)).refusal.cause
    assert "damaged" in read("a.xlsx", workbook(diary=[["本文"]])[:-200]).refusal.cause
