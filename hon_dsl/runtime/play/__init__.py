"""Runs the rules on the state of a game."""
