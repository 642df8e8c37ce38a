"""What an editor needs to know of a pack, and the edits that it makes. It speaks no protocol."""
