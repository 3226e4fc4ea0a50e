"""The token table, the sharded index, concordances and other count sources."""
