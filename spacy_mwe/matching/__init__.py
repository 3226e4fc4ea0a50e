"""The two searches, for patterns and for a lexicon, and the matches that both give."""
