"""All the tables in one file, for other tools."""
