"""Words for people: the catalogue, the errors that are told from it, and names as they are typed."""
