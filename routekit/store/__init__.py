"""What outlives a process: traces, sessions, runs and approvals."""
