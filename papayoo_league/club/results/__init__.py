"""What follows from the rounds: standings, ratings and statistics."""
