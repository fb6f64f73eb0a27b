"""Score substitution, normalisation and tagging on benchmarks."""
