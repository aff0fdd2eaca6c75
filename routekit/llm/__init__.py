"""The model client, its prompts and its replies."""
