"""Annotated texts: lemmas, tags and names, the user's corrections, concordances and exports."""
