"""Puts notes onto the user's categories, and leaves out those that fit none."""
