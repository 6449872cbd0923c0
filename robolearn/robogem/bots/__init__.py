"""Players that are programs, and the loop that lets them play."""
