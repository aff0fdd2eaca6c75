"""Which calls a run makes: one, those of a plan, those that routing picks, or a model's."""
