"""What a generated package declares. Nothing here belongs to one game."""
