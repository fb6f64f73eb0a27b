"""Read and write OpenDocument Text, the markup of ODT files."""
