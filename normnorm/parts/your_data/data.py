"""The data on the page: what was read, with any values added by hand; or the bare summary that a link brought."""

import numpy as np

from normnorm import ui
from normnorm.core import limits
from normnorm.parts.your_data.loading import NO_SAMPLE, Loading
from normnorm.parts.your_data.reading import DATA_SETS

MOST_DOTS = 300


def singly(values: ui.Expr) -> ui.Expr:
    """Each value as a batch of one. A batch is [size, mean]."""
    return ui.mapped(values, lambda value: [1, value])


class Data:
    def __init__(self, page: ui.Page) -> None:
        self.page = page
        size = page.number_input("n", "Sample size", None, limits.SIZE, show=False)
        ybar = page.number_input("ybar", "Sample mean", None, limits.MEAN, show=False)
        sd = page.number_input("sd", "Sample SD", None, limits.SD_OR_ZERO, show=False)
        names = {key: page.text_input(key, key.capitalize(), show=False) for key in ("name", "unit", "group")}
        # A summary in the link that this tab did not write there is someone else's.
        linked, written = [size, ybar, sd], page.state("written", kind="problem")
        self.from_link = ui.all_of(*map(ui.is_set, linked)) & ~ui.same(linked, written)

        self.loading = loading = Loading(page, self.from_link)
        named = names | {"name": ui.where(names["name"] == "", "Value", names["name"])}
        sent = ui.merged(NO_SAMPLE, named, {"batches": [[size, ybar]], "within": (size - 1) * sd**2})
        self.sample = sample = ui.where(self.from_link, sent, loading.sample)
        self.name = ui.text(sample["name"], ui.where(sample["group"] == "", "", f", {sample['group']}"))
        bundled = ui.pick(loading.key, {key: data_set.quantity for key, data_set in DATA_SETS.items()})
        quantity = ui.where(loading.is_as_bundled & ~self.from_link, bundled, self.name)
        self.of_name = ui.where(quantity == "Value", "", f" of {quantity}")
        self.unit = sample["unit"]
        self.in_units, self.variable = ui.in_units(self.unit), ui.with_unit(self.name, self.unit)

        # Added values belong to one column of one file, and are there again when it is.
        self._origin = f"{loading.key} {loading.good['choices']['file']['$file']}"
        self._identity = ui.where(self.from_link, ui.join(linked, " "), f"{self._origin} {self.name}")
        self._additions = page.state("additions", {}, kind="view")
        self.added = ui.where(self.from_link, [], self._added_to(self.name))
        self.values = ui.concat(sample["values"], self.added)
        self.count = ui.length(self.values)

        batches = ui.concat(singly(self.values), sample["batches"])
        sizes, means = batches[:, 0], batches[:, 1]
        self.n = sizes.sum()
        self.mean = means[0] + (sizes * (means - means[0])).sum() / self.n  # From the first, to lose no digits.
        squares = sample["within"] + (sizes * (means - self.mean) ** 2).sum()
        self.sd = ui.sqrt(squares / ui.maximum(self.n - 1, 1))
        if_alike = 10 ** (ui.magnitude(ui.where(self.mean == 0, 1, self.mean)) - 1)
        self.spread = ui.clamp(ui.where(self.sd > 0, self.sd, if_alike), 1e-46, limits.SD.hi)
        self.places = ui.places_for(self.spread / ui.sqrt(self.n))

        # The link gets the summary, unless the name of a bundled data set says it all.
        stays = self.from_link & ~loading.arriving
        needed = ~loading.is_as_bundled | (ui.length(self.added) > 0)
        summary = ui.where(needed & ~self.from_link, [self.n, self.mean, self.sd], [None] * 3)
        for k, control in enumerate(linked):
            page.remember(control, ui.where(stays, control, summary[k]))
        page.remember(written, ui.where(stays, None, summary))
        for key, control in names.items():
            page.remember(control, ui.first((stays, control), (needed, loading.sample[key]), otherwise=""))

    def _added_to(self, name: ui.Expr) -> ui.Expr:
        return ui.either(self._additions[f"{self._origin} {name}"], [])

    def groups(self) -> ui.Expr:
        """Each group as [label, n, mean, SD], with the values that were added to it by hand."""

        def with_added(row: ui.Expr) -> ui.Value:
            added, size, centre = self._added_to(row[4]), row[1], row[2]
            n = size + ui.length(added)
            shift = (added - centre).sum() / n
            squares = ((added - centre - shift) ** 2).sum()
            sd = ui.sqrt(((size - 1) * row[3] ** 2 + size * shift**2 + squares) / ui.maximum(n - 1, 1))
            return [row[0], n, centre + shift, sd]

        return ui.mapped(self.sample["groups"], with_added)

    def text(self, value: ui.Number) -> ui.Expr:
        return ui.fixed(value, self.places)

    def tell(self, words: ui.Text, show: ui.Flag = True) -> None:
        """A story that starts with the data's title, and ends with their credit."""
        self.page.story(f"{self.loading.title}. {words}", source=self.loading.credit, show=show)

    def _with_added(self, added: ui.Value) -> ui.Expr:
        return ui.merged(self._additions, {f"{self._identity}": added})

    def adding(self, also: ui.Changes) -> None:
        page, additions = self.page, self._additions
        more = page.number_input("more", "Add one more value", None, show=False, kind=None, also=also)
        page.remember(additions, ui.where(ui.is_set(more), self._with_added(ui.concat(self.added, [more])), additions))
        page.remember(more, None)
        page.add(ui.div(more.widget, ui.button("Add", {}), cls="row ends"), to="controls")
        undone = {additions.key: self._with_added(ui.part(self.added, 0, -1))}
        page.button("Remove the last one added", undone, show=ui.length(self.added) > 0)

    def picture(self) -> tuple[ui.Marks, ui.Span, ui.Expr]:
        """Stacked dots, or bars for many values; the span that they cover; and the height of the tallest stack."""
        values, count, ends = self.values, self.count, ui.extent(self.values)
        lo, hi = (ui.either(ends[k], self.mean + (4 * k - 2) * self.spread) for k in (0, 1))
        slots = ui.clamp(ui.ceil(4 * ui.sqrt(count)), 12, 40)
        width = ui.where(hi > lo, (hi - lo) / slots, self.spread / 10)
        x = np.sort(values)
        end = ui.where(hi > lo, hi, lo + slots * width)
        heights, edges = np.histogram(x, slots, (lo, end))  # type: ignore[arg-type]
        tallest, few = ui.maximum(heights.max(), 4), count <= MOST_DOTS
        stacked = ui.gather(slots, lambda k: 1 + ui.arange(heights[k]))
        marks = [
            ui.dots(x, stacked, ui.LIKELIHOOD, size=ui.clamp(12 / tallest, 0.4, 1), opacity=0.8, show=few),
            ui.bars(edges[:-1], edges[1:], heights, ui.LIKELIHOOD, show=~few),
        ]
        return marks, (lo - width, hi + width), tallest
