"""Random packs that are well typed, as trees."""
