"""What Sword World decides: commands, procedures, tables and the figures derived from the state."""
