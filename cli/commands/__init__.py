"""The commands: a module a noun, loaded only when it is called."""
