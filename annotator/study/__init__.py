"""Running a study: rounds, gold, diagnosis and releases."""
