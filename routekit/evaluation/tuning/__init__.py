"""Choosing the threshold and the channel weights from cases and a budget."""
