"""The tabs of the Priors page."""
