"""One call: its checks, its approval, and what follows if it fails."""
