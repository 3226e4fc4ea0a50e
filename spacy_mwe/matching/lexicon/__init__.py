"""The shapes that an entry can take in text, and the search for them."""
