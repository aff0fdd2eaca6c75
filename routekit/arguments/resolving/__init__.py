"""A parameter's one value, from what was assigned to it and what the text implies."""
