"""Opening, saving, watching and recovering documents, without data loss."""
