"""One module per file format; `registry` maps extensions to them."""
