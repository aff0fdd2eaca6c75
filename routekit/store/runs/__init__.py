"""Stored runs, and whether the process of each is alive."""
