"""The trainable tagger: it proposes sets of words, scores each as a whole, and picks a consistent set."""
