"""What is so in a Sword World fight: sheets, events, state, machines and reducers. No rule runs here."""
