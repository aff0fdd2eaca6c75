"""A turn in the light of the turns before it, and the question that comes after it."""
