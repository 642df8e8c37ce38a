"""A scenario as forms: what they show, and the small edit to its text that each control makes."""
