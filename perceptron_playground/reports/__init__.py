"""What a run tells about itself: its state, step records, curves and reasons."""
