"""Bytes to a Document: blocks of text, each character with its place in the source."""
