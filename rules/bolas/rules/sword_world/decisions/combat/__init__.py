"""Initiative, moving and attacking."""
