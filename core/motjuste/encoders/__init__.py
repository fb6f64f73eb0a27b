"""Download, load and run masked language models of the RoBERTa family, on any device."""
