"""Reading a character's sheet: figures, gear, classes, feats and belongings."""
