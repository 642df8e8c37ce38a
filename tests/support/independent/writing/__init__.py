"""Trees as `.hon` text, and other ways to write the same text."""
