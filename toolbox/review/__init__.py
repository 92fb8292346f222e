"""Four tests of a list of bullets: size, repetition, relevance and grounding."""
