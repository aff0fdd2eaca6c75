"""Fits a table's corpus. Everything slow happens here, once, and comes out as plain arrays.

The arrays are a function of the table alone. Yet a large table can take over most of an earlier
fit, because each step depends on little: the `basis` on a sample of the table, a route's `portrait`
on the basis and its own texts, and its models on those and on its nearest `rivals`.
"""

from routekit.matching.retrieval.fit.whole import fit

__all__ = ["fit"]
