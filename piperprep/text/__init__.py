"""A Document to a Script: rules, sentences and segments."""
