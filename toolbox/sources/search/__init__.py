"""Finding pages on the web: what to ask, whom to ask, and which results are the same article."""
