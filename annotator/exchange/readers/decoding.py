"""Bytes to text, in the encodings that Japanese is saved in."""

import codecs
import re

# Python's shift_jis lacks ① and 髙, so cp932 stands in. euc_jis_2004 is chardet's name for EUC-JP.
_ENCODINGS = ("ascii", "utf_8", "utf_8_sig", "utf_16", "utf_16_le", "utf_16_be", "cp932", "euc_jis_2004")
_NOT_ASCII = re.compile(rb"[\x80-\xff]|\x1b(?:\$[B@]|\(I)")
_KANA = {
    "utf_8": re.compile(rb"(?:\xe3[\x81-\x83][\x80-\xbf]){2}"),
    "cp932": re.compile(rb"(?:\x82[\x9f-\xdf]|\x83[\x40-\x96]){2}|\x81[\x41\x42]"),
}
_BYTES_BEFORE, _EVIDENCE_BYTES = 1000, 64_000


def find_encoding(data: bytes) -> str | None:
    """None for what is not text."""
    import chardet

    # chardet weighs only the start of its input, and a page's Japanese may come after long styles.
    first = _NOT_ASCII.search(data)
    start = max(first.start() - _BYTES_BEFORE, 0) // 2 * 2 if first else 0
    evidence = data[start : start + _EVIDENCE_BYTES + 1]
    if first and evidence.isascii() and b"\0" not in evidence:
        return "iso2022_jp_ext"  # With ① in it, chardet takes it for binary.
    encoding = chardet.detect(
        evidence,
        include_encodings=_ENCODINGS,
        max_bytes=_EVIDENCE_BYTES,
        # It finds no match for a line of little but kana, for EUC-JP with ∑, or for damaged text.
        no_match_encoding=next(
            (name for name, kana in _KANA.items() if kana.search(evidence)), "euc_jis_2004"
        ),
        compat_names=False,
    )["encoding"]
    # JIS X 0213 has other kanji where Windows has 髙 and 﨑, and it is Windows that wrote the files.
    return "euc_jp" if encoding == "euc_jis_2004" else encoding


def decode(data: bytes, encoding: str, *, whole: bool = True) -> str:
    """Raises `UnicodeDecodeError`. Unless `whole`, the data may end in the middle of a character."""
    errors = "windows_jis" if encoding in ("euc_jp", "iso2022_jp_ext") else "strict"
    return codecs.getincrementaldecoder(encoding)(errors).decode(data, whole)


def _as_on_windows(error: UnicodeError) -> tuple[str, int]:
    """Reads a character that Python's JIS tables lack, such as ①, from the same row and cell of cp932."""
    assert isinstance(error, UnicodeDecodeError)
    zero = 0xA0 if error.encoding == "euc_jp" else 0x20
    place = [byte - zero for byte in error.object[error.start : error.start + 2]]
    if len(place) < 2 or not all(1 <= number <= 94 for number in place):
        raise error
    row, cell = place
    # Shift_JIS holds two rows under each lead byte, and skips 0xA0-0xDF there and 0x7F after it.
    lead, trail = divmod((row - 1) * 94 + cell - 1, 188)
    shifted = bytes([lead + (0x81 if lead < 31 else 0xC1), trail + (0x40 if trail < 63 else 0x41)])
    in_jis_2004 = bytes([row + 0xA0, cell + 0xA0])
    for spelling, encoding in ((shifted, "cp932"), (in_jis_2004, "euc_jis_2004")):
        if character := spelling.decode(encoding, "replace").partition("\ufffd")[0]:
            return character, error.start + 2
    raise error


codecs.register_error("windows_jis", _as_on_windows)
