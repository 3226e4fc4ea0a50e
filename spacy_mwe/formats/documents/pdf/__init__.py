"""PDF: from characters with positions to lines, and from lines to blocks."""
