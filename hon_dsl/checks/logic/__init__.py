"""Expressions as formulas, and z3 to decide them."""
