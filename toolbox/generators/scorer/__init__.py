"""Weighs a source over the user's categories, with the quotes behind each weight."""
