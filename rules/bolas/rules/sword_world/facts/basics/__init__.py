"""What abilities and sheets are both made of: known names, dice codes, gear and Work Skills."""
