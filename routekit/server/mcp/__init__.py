"""The table as an MCP server: a few small tools in place of every route's definition."""
