"""From a request to a proposal for each request in it, with no LLM and no history."""
