"""The learning rules, and the training that applies them. Start reading at `rules`."""

# Stored with every run. Raise it when a change alters any bit of a run that was possible before.
ENGINE_VERSION = 1
