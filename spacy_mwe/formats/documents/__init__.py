"""Formats of raw text."""
