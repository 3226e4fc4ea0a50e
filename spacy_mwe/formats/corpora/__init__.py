"""Formats of tokenized and marked text."""
