"""The few tools to show a model that makes the choice itself."""
