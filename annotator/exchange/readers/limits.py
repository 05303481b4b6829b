"""Limits on what is read, set above real use. docs/importing.md lists them for users."""

MEGABYTE = 1_000_000

MAX_FILE_BYTES = 500 * MEGABYTE
# These two count everything in one zip, the zips and workbooks inside it too.
MAX_UNPACKED_BYTES = 2_000 * MEGABYTE
MAX_ZIP_FILES = 100_000
MAX_ZIP_DEPTH = 3
MAX_FOLDER_DEPTH = 50
MAX_XML_DEPTH = 200
MAX_COLUMNS = 1_000
MAX_ENTRY_CHARACTERS = 1_000_000
# A page's scripts and inline images can be many times the size of its text.
MAX_MARKUP_CHARACTERS = 20 * MAX_ENTRY_CHARACTERS
MAX_MARKDOWN_CHARACTERS = 2 * MAX_ENTRY_CHARACTERS
MAX_NAME_CHARACTERS = 500
MAX_POSITION = 999_999_999
