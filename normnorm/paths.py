"""Where the app's scripts and assets are: inside the package in a wheel, and beside it in a clone."""

from pathlib import Path

PACKAGE = Path(__file__).parent
APP = PACKAGE / "app" if (PACKAGE / "app").is_dir() else PACKAGE.parent
ASSETS = APP / "assets"
