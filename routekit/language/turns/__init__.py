"""The words of turn-taking. `en` and `zh` define the same names, and hold no domain's words."""
