"""Declarative routing for AI agents."""
