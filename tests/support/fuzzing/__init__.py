"""Made-up files, and what must hold of any file. `python -m support.fuzzing` tries many."""
