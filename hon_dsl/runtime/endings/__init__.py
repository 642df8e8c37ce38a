"""How a scenario ends: its facts, the answers that they allow, and its victory table."""
