"""The ways to rank candidates, and the rankers that ship."""
