"""Results as text for people: a module a noun. Each view yields lines."""
