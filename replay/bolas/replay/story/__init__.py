"""A fight as one viewer may know it: views, narration, time travel and the story behind a figure."""
