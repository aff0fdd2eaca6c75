"""Carries a task out. Imports point down this list.

runner      starts a run, or takes up a stored one, after `intake` has checked the input
strategies  which calls to make: a direct call, a plan, routing alone, or a model's loop
calls       one call and its corrections; nothing but the gate runs a handler
model       what the model is shown and asked
arguments   the values that no model writes; `history` gives the session's earlier turns
context     what all of the above share
record      the run as data, its journal and its storage
handlers    what a route does when it is called
"""
