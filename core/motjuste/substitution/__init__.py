"""Generate the candidates for a target word, and rank them with one of four methods."""
