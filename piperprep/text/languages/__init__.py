"""A folder per language: its `build(tag)` and its tables."""
