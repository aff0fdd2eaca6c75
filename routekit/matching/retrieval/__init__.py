"""Lexical and dense retrieval, fitted to a table and exported as plain arrays."""
