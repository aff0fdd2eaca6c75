"""Which project a stored thing belongs to, and how it comes to belong to another."""
