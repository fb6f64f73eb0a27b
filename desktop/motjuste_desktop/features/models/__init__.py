"""Download, selection and removal of language models."""
