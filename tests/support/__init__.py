"""Fixtures, sample files and local servers that several test packages share."""
