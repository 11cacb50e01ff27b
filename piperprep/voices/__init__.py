"""Ids to samples and durations: the catalogue, downloads, graphs and inference."""
