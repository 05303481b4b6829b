"""Turn users' files into records. Nothing here uses the database, and nothing raises on bad input.

`folders` finds the files, `formats` tells what each is, and one module a format reads it.
"""

from annotator.exchange.readers.folders import read, read_bytes
from annotator.exchange.readers.headings import FIELDS

__all__ = ["FIELDS", "read", "read_bytes"]
