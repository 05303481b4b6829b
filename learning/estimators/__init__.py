"""What the sentence models and the date models share.

SciPy and scikit-learn are slow to import, and the web process seldom needs them. So the functions that use them
import them, and only functions that train import `naive_bayes`.
"""
