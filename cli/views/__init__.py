"""Results as text for people, where several commands show them. Each view yields lines."""
