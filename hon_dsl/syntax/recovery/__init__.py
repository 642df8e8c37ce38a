"""Error recovery: explains a line that does not parse, and finds a fix where one is certain."""
