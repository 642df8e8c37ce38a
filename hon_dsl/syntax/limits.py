"""How large the things in one file may be."""

NAME_LENGTH = 200
NUMBER = 10**9
BLOCK_DEPTH = 12
BRACKET_DEPTH = 50
# Later stages, and Python itself, walk a tree by recursion, and a flat sum is a deep tree.
TREE_DEPTH = 120
