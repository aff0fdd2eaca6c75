"""What a route does when it is called. A file or folder a kind of handler."""
