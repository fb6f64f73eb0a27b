"""Lemmas, tags and names: the clicked word's analysis, and the annotation window."""
