"""Convert Early Modern spelling to modern spelling, and back."""
