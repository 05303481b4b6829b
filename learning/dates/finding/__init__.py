"""Finds date expressions in text, and resolves them to calendar days."""
