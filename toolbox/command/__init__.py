"""Requests in plain words, turned into validated changes to a file or calls of an action."""
