"""A report as a web page, with charts and maps."""

from .pages import SORT, Pages, saved_game_name

__all__ = ["SORT", "Pages", "saved_game_name"]
