"""What a D6 fight is made of: sheets, events, state, machines and reducers. Nothing here runs a rule."""
