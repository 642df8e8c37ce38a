"""A model to a mkdocs project, and that project to HTML.

Nothing is imported here, so that one sheet can be made without loading the rest of the site.
"""
