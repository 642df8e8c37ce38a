"""Saves a game, and opens it again under whatever the rules are by then."""
