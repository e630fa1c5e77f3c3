"""Turns a file's bytes into rows of text, without interpreting them.

Call `opening.open_file`. Each format has a module, which yields the rows one at a time.
"""
