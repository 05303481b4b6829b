"""The queue, answers, history and review."""
