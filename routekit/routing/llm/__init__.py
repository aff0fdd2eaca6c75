"""The LLM stage, for what the other stages are unsure of."""
