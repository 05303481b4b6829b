from learning.numerals import number

__all__ = ["number"]
