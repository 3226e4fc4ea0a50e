"""From raw text to tagged and parsed tokens."""
