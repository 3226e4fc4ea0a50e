"""What several public functions have in common."""
