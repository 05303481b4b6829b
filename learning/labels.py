"""The answers that a sentence or a date can have. In arrays, an answer is its index here."""

SLOTS = ("morning", "daytime", "evening", "night")
SENTENCE_ANSWERS = (*SLOTS, "unknown", "non_event")
UNKNOWN = SENTENCE_ANSWERS.index("unknown")
NON_EVENT = SENTENCE_ANSWERS.index("non_event")

DATE_ANSWERS = ("content", "metadata", "not_a_date")
CONTENT, METADATA, NOT_A_DATE = range(len(DATE_ANSWERS))

UNLABELLED = -1


class TooFewLabelsError(ValueError):
    """Training cannot start. `missing` names the answers of which it needs examples."""

    def __init__(self, *missing: str) -> None:
        super().__init__(f"Training needs examples of: {', '.join(missing)}")
        self.missing = missing
