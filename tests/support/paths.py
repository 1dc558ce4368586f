"""Where the checkout and the programs under test are."""

import os
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROGRAMS = Path(os.environ.get("MAZED_BIN", ROOT / "build-test/bin")).resolve()
UNPACKED = ROOT / "build-test/unpacked"  # by ./dev test, from packages that it does not install
