"""Sentence splitting, part-of-speech tagging, lemmatisation, parsing and named entities."""
