"""Model versions, retraining, quality and words."""
