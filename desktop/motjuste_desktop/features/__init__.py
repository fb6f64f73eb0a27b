"""Editor features. They are independent of each other."""
