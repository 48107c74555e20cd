"""Perceptron Playground."""

from app import aliases

__version__ = "1.0.0"

aliases.install()
