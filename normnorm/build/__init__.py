"""Compiles the pages, joins the host into one script, and writes exports."""
