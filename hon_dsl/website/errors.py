"""What can go wrong with the site."""


class SiteError(Exception):
    """Its message is for the user."""
