"""Plays a tree by the manual, and shares no code with the compiler.

A comment that starts with "Unsaid" marks what the manual leaves open. There it does as `hon` does.
"""
