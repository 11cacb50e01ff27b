"""A user's pronunciations: their files, and how they claim text."""
