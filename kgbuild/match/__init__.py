"""Finding the same entity in two wikis or graphs."""
