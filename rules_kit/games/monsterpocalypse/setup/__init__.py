"""Before the first turn: building a force, and setting the city up."""
