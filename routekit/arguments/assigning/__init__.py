"""Which parameter each of those places is for."""
