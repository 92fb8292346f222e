"""What the user sees, and what is written into their file."""
