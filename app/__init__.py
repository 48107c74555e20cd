"""Perceptron Playground."""

__version__ = "1.0.0"
