"""Early Modern texts: period selection, old letters, and the review of the normalisation."""
