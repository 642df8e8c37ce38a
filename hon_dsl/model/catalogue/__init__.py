"""The tiles and options in the boxes that packs declare, and how an army recruits them."""
