"""Questions to an index: where something occurs, in which part, and with which words."""
