"""Draws the report on the example story: screenshot.py SAYSO PICTURE.png

It needs Chromium. The picture in the docs was set in Charis SIL and Inter (Debian's
fonts-sil-charis and fonts-inter); without them the report falls back on other faces.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"


def main(program: str, picture: str) -> None:
    options = ["--quiet", "--format", "html", "--date", "2024-03-14"]
    command = [str(Path(program).resolve()), "check", *options, "ferry.txt"]
    done = subprocess.run(command, cwd=EXAMPLES, stdout=subprocess.PIPE)
    if done.returncode not in (0, 1):
        sys.exit(done.returncode)
    with sync_playwright() as playwright:
        chromium = os.environ.get("CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-lcd-text"])
        page = browser.new_page(viewport={"width": 1280, "height": 1225}, device_scale_factor=1.1)
        page.set_content(done.stdout.decode())
        page.screenshot(path=picture)


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    main(sys.argv[1], sys.argv[2])
