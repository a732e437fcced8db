"""Draws tables, and converts positions and commands to and from text."""
