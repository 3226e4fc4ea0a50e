"""The token table and its words; `Doc`s and DocBins in and out; tagging raw text."""
