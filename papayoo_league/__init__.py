"""Scoring, leagues, ratings and tournaments for clubs that play Papayoo."""

__version__ = "2.0.0"
