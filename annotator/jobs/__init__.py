"""Background work: job rows, progress and recovery."""
