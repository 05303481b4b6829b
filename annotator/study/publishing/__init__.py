"""Publishing a corpus: its split, and frozen releases."""
