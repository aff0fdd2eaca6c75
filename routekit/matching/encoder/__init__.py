"""Sentence encoders: fetched once, converted once, and run without torch."""
