"""Slow work, run by DBOS in a worker so that it survives a crash. Web processes only queue it."""
