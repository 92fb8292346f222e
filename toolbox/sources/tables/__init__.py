"""Giving each cell its row and headings. Every format is first set out as lines of placed text."""
