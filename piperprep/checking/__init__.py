"""Find, before synthesis, what may be said wrongly."""
