"""A segment to the symbols and ids that a voice takes."""
