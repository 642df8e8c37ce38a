"""The language server. Only `server.py` talks to the editor; the rest takes and returns values."""
