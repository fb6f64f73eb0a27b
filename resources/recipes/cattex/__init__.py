"""Training data and training loop of the CATTEX layer."""
