"""From matches to candidates with their measures. `schema` declares the columns."""
