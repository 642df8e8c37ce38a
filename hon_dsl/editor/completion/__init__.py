"""Completion and signature help, which have to work on a line that is only half typed."""
