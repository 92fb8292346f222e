"""The four kinds of file that Tieout reads and edits."""
