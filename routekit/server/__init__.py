"""The router as a service, over HTTP and MCP."""
