"""CATTEX tags and lemmas for the words of a normalised Early Modern text."""
