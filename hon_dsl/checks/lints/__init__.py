"""One lint a file: its `CODE`, and `check(model, pack)`, which yields diagnostics.

Every file here is found by itself. A lint also runs on packs with errors, where a node may lack
its entry in the model's tables.
"""
