"""Formats of term lists."""
