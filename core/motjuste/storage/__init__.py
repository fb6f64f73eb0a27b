"""Persistent storage: the user's databases, recovery journals and caches."""
