"""What a fight is made of: sheets, commands, events, state, machines and reducers. Nothing here decides."""
