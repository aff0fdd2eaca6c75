"""Carries a task out.

runner     starts a run, or takes up a stored one
work       a direct call, a declared plan (plans), or a task:
loop       with a model (thinking), or else by routing (routed)
attempts   one call, then its corrections and fallbacks
gate       checks, approval and audit; nothing else runs a handler
"""
