"""The pattern language, lexicons, and the search for both in a token table."""
