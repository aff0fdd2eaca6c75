"""What a run shows its model and asks of it."""
