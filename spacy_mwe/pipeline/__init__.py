"""The pipeline components and their factories."""
