"""The translations. `make messages` brings them up to date with the source."""
