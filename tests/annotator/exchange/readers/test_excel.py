import io
import re
import zipfile
from datetime import date, datetime

import openpyxl
import pytest
from openpyxl.utils.datetime import CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900
from openpyxl.xml.constants import SHARED_STRINGS, SHEET_MAIN_NS


def workbook(hidden=(), epoch=CALENDAR_WINDOWS_1900, **sheets):
    book = openpyxl.Workbook()
    book.epoch = epoch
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


def rewritten(data, changes):
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(out, "w") as target:
        parts = {name: source.read(name).decode() for name in source.namelist()}
        for name, text in (parts | changes(parts)).items():
            target.writestr(name, text)
    return out.getvalue()


SHEET, STYLES, TYPES = "xl/worksheets/sheet2.xml", "xl/styles.xml", "[Content_Types].xml"


@pytest.mark.parametrize("epoch", [CALENDAR_MAC_1904, CALENDAR_WINDOWS_1900])
@pytest.mark.parametrize("number", [27, 31, 55, 57])
def test_japanese_date_formats_count_from_the_workbooks_own_first_day(read, epoch, number):
    def japanese(parts):
        assert '<xf numFmtId="164"' in parts[STYLES]
        return {STYLES: parts[STYLES].replace('<xf numFmtId="164"', f'<xf numFmtId="{number}"')}

    data = workbook(epoch=epoch, diary=[["日付", "本文"], [date(2012, 3, 4), "歩いた。"]])
    assert read("a.xlsx", rewritten(data, japanese)).document.published == date(2012, 3, 4)


def test_shared_text_is_unescaped_once(read):
    def shared(parts):
        override = f'<Override PartName="/xl/s.xml" ContentType="{SHARED_STRINGS}"/></Types>'
        text = "a_x005F_x0042_ x005F_b _xD83D__xDE00_"
        return {
            TYPES: re.sub("<Override[^>]*sharedStrings[^>]*>", "", parts[TYPES]).replace(
                "</Types>", override
            ),
            "xl/s.xml": f'<sst xmlns="{SHEET_MAIN_NS}"><si><t>本文</t></si><si><t>{text}</t></si></sst>',
            SHEET: re.sub(
                r'<c r="A(\d)".*?</c>', lambda m: f'<c t="s"><v>{int(m[1]) - 1}</v></c>', parts[SHEET]
            ),
        }

    assert read("a.xlsx", rewritten(workbook(diary=[["a"], ["b"]]), shared)).texts == ["a_x0042_ x005F_b 😀"]


def test_a_formula_gives_its_saved_value_or_a_refusal(read):
    def saved(parts):
        sheet = re.sub('<c r="A3">.*?</c>', '<c r="A3" t="str"><f>X</f><v>昼だ。</v></c>', parts[SHEET])
        return {SHEET: re.sub('<c r="B3">.*?</c>', '<c r="B3" t="str"><f>X</f><v></v></c>', sheet)}

    rows = [["本文", "題名", "字数"], ["朝だ。", "題", "=X"], ["=X", "=X"], ["=X"], ["夜だ。", "=X"]]
    found = read("a.xlsx", rewritten(workbook(diary=rows), saved))
    assert found.texts == ["朝だ。", "昼だ。"]
    assert [(each.row, "no saved value" in each.cause) for each in found.refused] == [(4, True), (5, True)]
