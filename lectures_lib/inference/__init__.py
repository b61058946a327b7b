"""From data to a belief.

Read in the book's order: belief, beta, normal, grid, draws, mixture, compare; random_effects,
empirical_prior, beta_prior; regression, samplers, runs, approximations. The other modules check
input, call a reader's functions and search along a line, and can be skipped.
"""
