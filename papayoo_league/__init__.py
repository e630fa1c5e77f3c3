"""Scoring, leagues, ratings and tournaments for clubs that play Papayoo."""

__version__ = "1.1.0"
