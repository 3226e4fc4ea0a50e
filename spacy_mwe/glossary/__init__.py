"""What makes a list a glossary: so far, inflection."""
