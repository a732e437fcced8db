"""The game's immutable value types: cards, rules, tables, commands, events and refusals."""
