"""Examples that a model writes for thin routes, and near-misses for the table."""
