"""The review page: one HTML file in which a person accepts and rejects candidates."""
