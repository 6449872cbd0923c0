"""The search for the fewest moves. Read `plain` first; `solver` leads to the fast version."""
