"""Word and LibreOffice files: paragraphs of XML in a ZIP archive."""
