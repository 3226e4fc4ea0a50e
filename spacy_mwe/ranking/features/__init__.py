"""What a ranker knows about a candidate."""
