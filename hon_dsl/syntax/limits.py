"""How large the things in one file may be. docs/limits.md lists these for authors."""

NAME_LENGTH = 200
NUMBER = 10**9
BLOCK_DEPTH = 12
NESTING = 50
# A flat sum is a deep tree. This leaves room for eight operators at each level of nesting.
TREE_DEPTH = 450
# Rules as people write them have about half as many in 1 MB.
LEXEMES = 400_000
MISTAKES = 200
