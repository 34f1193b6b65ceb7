"""Records the README's screenshots and animation from the running app."""

import io
import math

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.pages import holding, new_page, wait_until_ready
from tests.support.servers import ROOT, Server, launch

FRAMES = 44


def record_a_class(page: Page, server: Server) -> None:
    """A rehearsal, a quarter of the way through its measurements."""
    page.goto(f"{server.url}/class?present=1")
    page.get_by_role("button", name="Rehearse with a simulated class").click()
    for task in ("Priors", "Measurements"):
        page.get_by_role("button", name=task, exact=True).click()
        page.get_by_text("80 answers").first.wait_for()
        page.keyboard.press("PageDown")
    page.evaluate("normnorm.shown.store.enter('moment', 20)")
    page.keyboard.press("c")
    wait_until_ready(page, 1000)
    page.screenshot(path=ROOT / "docs" / "class.png")


def main() -> None:
    with sync_playwright() as playwright, Server() as server:
        page = new_page(launch(playwright))
        page.goto(server.url)
        wait_until_ready(page)
        page.screenshot(path=ROOT / "docs" / "explore.png")
        frames = []
        with holding(page, page.get_by_role("slider", name="Sample size")) as (left, width, y):
            for frame in range(FRAMES):
                page.mouse.move(left + width * (0.4 + 0.37 * math.cos(2 * math.pi * frame / FRAMES)), y)
                frames.append(
                    Image.open(io.BytesIO(page.screenshot()))
                    .convert("RGB")
                    .resize((880, 495), Image.Resampling.LANCZOS)
                )
        record_a_class(page, server)
    palette = frames[0].quantize(96)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(ROOT / "docs" / "drag.gif", save_all=True, append_images=rest, duration=90, loop=0)


if __name__ == "__main__":
    main()
