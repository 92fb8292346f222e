"""The command benchmark. Run it with `python -m benchmarks.commands`."""
