"""Scores for ranked lists and for annotated text."""
