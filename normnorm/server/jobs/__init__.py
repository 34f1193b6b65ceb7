"""Runs a page's requests in worker processes, within limits of time and memory."""
