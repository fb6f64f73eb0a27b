"""French lexical resources: inflected forms, frequencies, senses and synonyms."""
