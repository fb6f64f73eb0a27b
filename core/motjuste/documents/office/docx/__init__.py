"""Read and write WordprocessingML, the markup of DOCX files."""
