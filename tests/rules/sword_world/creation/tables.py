"""The game's figures for new characters, written as its tables give them."""

DICE = {
    "human": "2d 2d 2d 2d 2d 2d",
    "elf": "2d 2d 1d 2d 2d 2d",
    "dwarf": "2d+6 1d 2d 2d 1d 2d+6",
    "tabbit": "1d 1d 1d 2d 2d+6 2d",
    "runefolk": "2d 1d 2d 2d 2d 1d",
    "nightmare": "2d 2d 1d 1d 2d 2d",
    "lildraken": "1d 2d 2d 2d+6 1d 2d",
    "grassrunner": "2d 2d 1d 2d+6 1d 2d+6",
}

BIRTHS = {
    "human": [
        "2-3 Artificer 8/4/9 2000",
        "4-5 Sorcerer or Conjurer 7/4/10 2000",
        "6 Scout and Fencer 10/7/4 2000",
        "7 None 7/7/7 3000",
        "8 Fighter or Grappler 7/10/4 2000",
        "9-10 Priest 4/8/9 2000",
        "11-12 Fairy Tamer 6/6/9 2000",
    ],
    "elf": [
        "2-3 Fencer 12/5/9 2500",
        "4-5 Marksman 13/5/8 2500",
        "6 Fairy Tamer 10/4/12 2000",
        "7 Sorcerer 10/3/13 2000",
        "8 Conjurer 9/4/13 2000",
        "9-10 Priest 9/5/12 2000",
        "11-12 Sage and Ranger 10/5/11 2000",
    ],
    "dwarf": [
        "2-4 Marksman 6/8/6 2500",
        "5-6 Fighter 4/11/5 2000",
        "7 Grappler 5/10/5 2000",
        "8-9 Priest 4/7/9 2000",
        "10-12 Artificer 6/7/7 2000",
    ],
    "tabbit": [
        "2-4 Fairy Tamer 7/5/10 2000",
        "5-6 Conjurer 6/6/10 2000",
        "7 Sorcerer 5/7/10 2000",
        "8-9 Sage 5/8/9 2500",
        "10-12 Artificer 8/5/9 2000",
    ],
    "runefolk": [
        "2-4 Sage 8/10/8 2500",
        "5-6 Marksman 12/8/6 2500",
        "7 Fighter or Grappler 9/12/5 2000",
        "8-9 Artificer 12/8/6 2000",
        "10-12 Sorcerer 9/8/9 2000",
    ],
    "nightmare": [
        "2-4 Sorcerer 5/13/12 2000",
        "5-6 Fighter or Grappler 7/15/8 2000",
        "7 Fencer and Scout 11/13/6 2000",
        "8-9 Priest 6/14/10 2000",
        "10-12 Artificer 9/9/12 2000",
    ],
    "lildraken": [
        "2-3 Ranger 6/11/8 2500",
        "4-5 Grappler 6/13/6 2000",
        "6-8 Fighter 5/14/6 2000",
        "9-10 Sage 5/11/9 2500",
        "11-12 Marksman 7/11/7 2500",
    ],
    "grassrunner": [
        "2-4 Scout 13/0/12 2500",
        "5-6 Fencer 13/1/11 2500",
        "7 Scout and Ranger 14/1/10 2000",
        "8-9 Ranger 12/1/12 2500",
        "10-12 Sage or Bard 12/0/13 2500",
    ],
}

WORK_TABLE_ROWS = [
    "Armorer, Inventor, Weaver, Witch Doctor, Waiter/Waitress, Weatherman",
    "Weaponsmith, Woodworker, Enchanter, Author, Official, Carpenter",
    "Colorman, Gardener, Locksmith, Cleric, Gravekeeper, Carriage Driver",
    "Courtesan, Cook, Composer, Surgeon, Cobbler, Singer",
    "Whitesmith, Scholar, Sculptor, Scribe, Sailor, Soldier",
    "Towerman, Dancer, Tamer, Tailor, Distiller, Doctor",
    "Apothecary, Nurse, Navigator, Noble, Horseman, Housekeeper",
    "Hunter, Barber, Bodyguard, Butler, Perfumer, Performer",
    "Farmer, Fisherman, Fortune Teller, Blacksmith, Brewer, Prostitute",
    "Beggar, Painter, Heraldist, Bonecarver, Merchant, Miner",
    "Butcher, Midwife, Musician, Mason, Librarian, Lumberjack",
    "Restorer, Linguist, Teamster, Leatherworker, Saddler, Chandler",
]
