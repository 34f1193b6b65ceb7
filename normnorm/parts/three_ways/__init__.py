"""The grid, the simulation and the derivation of the Three ways page."""
