"""Training data and training loop of the tagging and parsing network."""
