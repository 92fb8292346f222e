"""Structures notes into themes, each with a headline and its points."""
