"""From text to hits and scores."""
