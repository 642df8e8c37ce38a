"""Proves that every ending of a scenario has exactly one result."""
