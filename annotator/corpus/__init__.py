"""Corpora, their entries, and the sentences and dates in them."""
