"""Changing a table's files as a person would: comments, order and line ends stay."""
