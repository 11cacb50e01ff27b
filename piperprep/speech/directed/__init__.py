"""Speech that follows directions: other voices, pauses, prosody and cues."""
