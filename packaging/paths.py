"""Where the page's files are in a wheel, which installs this file as app/paths.py."""

from pathlib import Path

ASSETS = Path(__file__).parent
