"""The board game: it asks one seat at a time for a decision."""
