"""What of a document is searched."""
