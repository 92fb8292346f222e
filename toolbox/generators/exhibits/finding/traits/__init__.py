"""What is true of a candidate, by the names in `weights.toml`."""
