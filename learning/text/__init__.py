"""From markup and raw text to sentences and tokens."""
