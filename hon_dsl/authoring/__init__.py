"""The work behind the commands that help to write a pack."""
