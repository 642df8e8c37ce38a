"""Random packs, and an interpreter for them that shares no code with the compiler."""
