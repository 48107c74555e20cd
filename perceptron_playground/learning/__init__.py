"""The mathematics: no HTTP and no SQL."""
