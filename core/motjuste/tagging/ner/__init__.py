"""Named-entity recognition: find persons and places in tagged text."""
