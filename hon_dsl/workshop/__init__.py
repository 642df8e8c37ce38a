"""The Python half of the workshop in `editors/workshop/`. It answers the page in JSON."""
