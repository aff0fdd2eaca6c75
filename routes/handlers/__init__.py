"""What the sample routes call."""
