"""Leagues, tournaments and club nights."""
