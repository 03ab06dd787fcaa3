"""`bolas play`: a fight run by hand at the terminal."""
