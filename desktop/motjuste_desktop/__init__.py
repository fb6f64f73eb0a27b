"""The motjuste editor."""
