"""Turns traffic into a better table."""
