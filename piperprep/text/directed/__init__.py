"""Text that comes with directions: SSML and subtitles."""
