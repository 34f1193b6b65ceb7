"""Random numbers that stay fixed during a drag, and are the same for everyone with the link."""

from normnorm import ui
from normnorm.core import limits


class Seed:
    def __init__(self, page: ui.Page) -> None:
        self.page = page
        self.control = page.number_input("seed", "Seed", 1, limits.SEED, show=False, kind="view")
        self.again: dict[str, ui.Value] = {"seed": (self.control + 1) % (limits.SEED.hi + 1)}

    def place(self) -> None:
        with self.page.group("row ends"):
            self.page.add(self.control, ui.button("Draw again", self.again))

    def normals(self, stream: int, count: ui.Number) -> ui.Expr:
        return ui.each(count, lambda i: ui.normal_quantile(ui.noise(self.control, stream, i)))
