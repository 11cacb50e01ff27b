"""Read text aloud with Piper voices, and know when every written word is spoken."""
