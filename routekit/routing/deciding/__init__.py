"""From a proposal to a decision: its arguments, the gate, the question and the reply to it."""
