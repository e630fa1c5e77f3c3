"""Reads a list of people from a file, such as a ticket office's export. It uses no database.

Call `reader.read_list`, which uses:

- `tables` for the file's rows, and `cells` to classify each cell;
- `headings` and `columns` to find the columns of names;
- `statuses` to find who has cancelled;
- `people` for its options and its result.
"""
