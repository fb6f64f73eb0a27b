"""Read the sources of the exemplars: model-written phrases, and model-labelled prose."""
