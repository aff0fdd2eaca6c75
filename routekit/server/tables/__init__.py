"""The tables in service: how each is compiled, chosen for a request and asked."""
