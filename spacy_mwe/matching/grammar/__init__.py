"""The shapes of an entry, and whether words that stand apart are still one expression."""
