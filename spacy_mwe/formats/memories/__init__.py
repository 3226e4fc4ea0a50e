"""Translation memories and bilingual files. `units.py` has what they all become."""
