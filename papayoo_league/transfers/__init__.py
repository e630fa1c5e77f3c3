"""Records on their way in or out: imports, exports, backups, and checking them."""
