"""Perceptron Playground."""

from app import aliases

__version__ = "1.1.0"

aliases.install()
