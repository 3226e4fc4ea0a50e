"""Shards, suffix arrays and concordances."""
