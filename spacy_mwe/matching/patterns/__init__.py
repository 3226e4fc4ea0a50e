"""Three notations for patterns, and the automaton that finds them."""
