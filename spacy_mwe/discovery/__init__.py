"""Candidates, their features, and rankers."""
