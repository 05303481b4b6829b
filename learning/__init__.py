"""Text in, predictions out: events, time slots and dates in Japanese text."""
