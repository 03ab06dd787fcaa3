"""What a server keeps around its fights: the party, a bestiary, prepared fights, and links and rooms."""
