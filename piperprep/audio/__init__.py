"""Samples to audio files."""
