"""What a route does when it is called. One file a kind of handler."""
