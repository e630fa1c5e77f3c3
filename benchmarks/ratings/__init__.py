"""How well the rating predicts simulated clubs, next to Elo, TrueSkill and OpenSkill."""
