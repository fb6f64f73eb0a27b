"""Train a normaliser on original lines and their normalised counterparts."""
