"""Arguments to calls, a file per command."""
