"""What a user takes away from a run: a script, tables, and the whole experiment."""
