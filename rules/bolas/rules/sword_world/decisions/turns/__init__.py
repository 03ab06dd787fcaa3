"""What a turn allows, and whom it can reach."""
