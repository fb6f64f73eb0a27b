"""Rules that correct the tagger where the context is decisive."""
