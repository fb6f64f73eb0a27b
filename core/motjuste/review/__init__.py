"""The model for reviewing a normalisation word by word, which the editor's review page displays."""
