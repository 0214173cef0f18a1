"""A file for each page, and one for the API."""
