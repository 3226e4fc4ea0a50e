"""From labels to a ranker."""
