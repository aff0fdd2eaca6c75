"""Carries a task out: steps, the approval gate, the loop and plans."""
