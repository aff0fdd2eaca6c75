"""The HTTP side: the guard, the endpoints and the page."""
