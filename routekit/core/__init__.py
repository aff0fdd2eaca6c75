"""Frozen data types and errors. Standard library only."""
