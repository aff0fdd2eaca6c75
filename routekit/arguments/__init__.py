"""A route's arguments, as far as a text gives them with no model."""
