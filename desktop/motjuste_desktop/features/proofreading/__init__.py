"""The editor's proofreading feature: find and replace, repetitions, spelling and typography."""
