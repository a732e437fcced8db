"""The rules engine: which commands are legal, their events, and how events change a table."""
