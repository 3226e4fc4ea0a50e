"""Which sets of words are worth scoring."""
