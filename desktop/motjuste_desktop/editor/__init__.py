"""The text editor widget, and a document model that preserves every character inside Qt."""
