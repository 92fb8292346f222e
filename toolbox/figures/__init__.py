"""Quantities and periods, as claims, prose and table cells write them."""
