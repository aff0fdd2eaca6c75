"""A turn in the light of the turns before it."""
