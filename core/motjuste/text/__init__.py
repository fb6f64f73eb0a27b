"""Text primitives: spans, edits, diffs, tokenisation and letter case."""
