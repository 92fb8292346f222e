"""Fetching sources and reading them into passages and tables."""
