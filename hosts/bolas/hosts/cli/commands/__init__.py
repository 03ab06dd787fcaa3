"""One module for each command. Each imports what is slow only when it runs, so that the others start quickly."""
