"""Sentences as data, and filling them in."""
