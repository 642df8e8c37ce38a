"""Checks the lines that only scenarios and campaigns have."""
