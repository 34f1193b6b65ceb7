"""The pieces of the two pages about groups."""
