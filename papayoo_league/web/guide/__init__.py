"""The organiser's guide: a Markdown file and a folder of screenshots for each language."""
