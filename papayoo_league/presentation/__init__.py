"""Results turned into JSON documents, sheets to print, and words."""
