"""What a pack declares of the cardboard: counters, printed values and faces."""
