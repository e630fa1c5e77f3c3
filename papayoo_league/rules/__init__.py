"""The game itself: pure functions that know no database, terminal or web."""
