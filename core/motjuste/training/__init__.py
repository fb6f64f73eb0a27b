"""Train motjuste's models: encoders, taggers, normalisers and rankers."""
