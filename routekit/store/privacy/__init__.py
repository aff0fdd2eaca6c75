"""What must not be stored or shown: how it is found, and how it is masked."""
