"""Other places to count phrases in: indexes, tables and web services."""
