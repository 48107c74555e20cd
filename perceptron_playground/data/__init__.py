"""Where datasets come from: presets and uploaded tables."""
