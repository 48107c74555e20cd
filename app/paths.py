"""Where the page's files are in a checkout. A wheel gets packaging/paths.py in place of this file."""

from pathlib import Path

ASSETS = Path(__file__).parent.parent
