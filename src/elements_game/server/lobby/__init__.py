"""Play anyone: two players who ask at about the same time get a match."""
