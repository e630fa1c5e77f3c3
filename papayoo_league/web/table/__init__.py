"""The page on which a table enters its rounds."""
