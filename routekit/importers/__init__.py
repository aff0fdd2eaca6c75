"""Tools and intents that people already have, brought into a route table.

`sources` picks one of the `formats`, which gives a `catalogue`; `writing` merges that into a table.
"""
