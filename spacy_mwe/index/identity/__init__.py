"""Which spellings are one word, as a whole corpus shows it."""
