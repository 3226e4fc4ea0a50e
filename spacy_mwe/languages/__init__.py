"""All that is particular to a language. Each file in `data/` describes one."""
