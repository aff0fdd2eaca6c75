"""Judging a route table by cases, and tuning its settings to them."""
