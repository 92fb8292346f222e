"""Answers questions from a source."""
