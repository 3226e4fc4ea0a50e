"""Examples, configs and spaCy's training loop."""
