"""Players: their names, duplicates and anonymity."""
