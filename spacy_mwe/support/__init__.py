"""Helpers that know nothing of multiword expressions."""
