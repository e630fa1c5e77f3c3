"""Sessions and their rounds: seating, recording and correcting them."""
