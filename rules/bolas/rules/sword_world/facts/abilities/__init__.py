"""One kind of ability: a racial trait, a feat, a monster skill and the rest are all an `Ability`, written as data."""
