"""A run as data: its fields, its journal and its place in the store."""
