"""What logs of older versions are played by, out of the way of today's rules."""
