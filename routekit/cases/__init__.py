"""Files of requests: cases, batches and labelled rows."""

from routekit.cases.fields import parse_history
from routekit.cases.reader import CASE_SUFFIXES, read_cases, stream_cases

__all__ = ["CASE_SUFFIXES", "parse_history", "read_cases", "stream_cases"]
