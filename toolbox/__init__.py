"""Text in, typed results out. No web framework, no Google, no database."""
