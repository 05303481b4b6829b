"""Turn users' files into records. Nothing here uses the database, and nothing raises on bad input.

`folders` finds the files, `formats` tells what each is, and one module a format reads it.
"""

from annotator.exchange.readers.folders import read, read_bytes
from annotator.exchange.readers.headings import FIELDS
from annotator.exchange.readers.problems import LEFT_OUT_REASONS

__all__ = ["FIELDS", "LEFT_OUT_REASONS", "read", "read_bytes"]
