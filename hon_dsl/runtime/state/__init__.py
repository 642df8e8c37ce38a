"""The state of one game, as plain data in cells that know who has read them."""
