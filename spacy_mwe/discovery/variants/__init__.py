"""Candidates that are written spaced, hyphenated and joined."""
