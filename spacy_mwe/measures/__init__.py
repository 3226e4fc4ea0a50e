"""Pure functions from count arrays to score arrays."""
