"""How much one search may ask for."""

MOST_QUERIES = 10
LONGEST_QUERY = 300
"""In characters. Wikipedia refuses more."""
MOST_PAGES = 50
LONGEST_QUESTION = 2000
