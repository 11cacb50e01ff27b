"""Trains the heteronym classifier and builds the table of American forms."""
