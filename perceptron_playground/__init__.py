"""Neural networks that learn one pattern at a time, with the arithmetic of a hand calculation."""
