"""The `papayoo-league` command, installed as the package `papayoo_cli`."""
