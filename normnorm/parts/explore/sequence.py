"""Data in batches: the posterior after each batch is the prior for the next."""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.known_sd import update
from normnorm.parts.known import Known, Solution
from normnorm.parts.known.batches import MOST_EARLIER
from normnorm.parts.summaries import Bell

FIRST_PRIOR, EARLIER_POSTERIOR = ui.Pen("prior", 1.5, ui.PRIOR.dash), ui.Pen("posterior", 1.5)
FAINT = 0.5
SIZE_OR_ZERO = limits.whole(0, int(limits.SIZE.hi))


class BatchSequence:
    """Makes the posterior after the earlier batches the prior of `known.now`."""

    def __init__(self, known: Known) -> None:
        self.known, self.page, self.batches = known, known.page, known.batches
        count, earlier = self.batches.count, self.batches.earlier

        def updated(prior: ui.Expr, k: ui.Expr) -> ui.Value:
            return update(prior[0], prior[1], known.sigma, earlier[k][0], earlier[k][1])

        self.posteriors = ui.scan(count, known.prior_sliders, updated)
        prior = ui.where(self.batches.exist, self.posteriors[count - 1], known.prior_sliders)
        known.use(known.solved_with(mu0=prior[0], tau0=prior[1]))
        self.at_once: Solution = known.solved_with(n=self.batches.n, ybar=self.batches.ybar)
        self.latest = f"batch {count + 1}"
        self.boxes = self._boxes()
        carried = f". This is {self.latest}, so mu0 and tau0 are the posterior after batch {count}."
        self.variable_for_script = f"{known.variable}{ui.where(self.batches.exist, carried, '')}"

        with self.page.when(self.batches.exist):
            together = {**known.controls, "n": self.batches.n, "ybar": self.at_once.given(self.batches.ybar)}
            filled = self.batches.filled_count
            in_turn = ui.where(filled > 1, f"; the data came in {filled} batches", "")
            self.page.caption(f"{known.caption_for(together)}{in_turn}")

    def _boxes(self) -> list[list[ui.Control]]:
        """Two for each earlier batch. What is typed in one goes into the list of batches, and the box is cleared."""
        page, earlier = self.page, self.batches.earlier
        boxes = []
        for k in range(MOST_EARLIER):
            row = [
                page.number_input(f"batch{k + 1}_{key}", f"Batch {k + 1} {what}", None, domain, show=False, kind=None)
                for key, what, domain in (("n", "size", SIZE_OR_ZERO), ("ybar", "mean", limits.MEAN))
            ]
            for column, box in enumerate(row):
                page.show_as(box, earlier[k][column])
                page.remember(page.refit, True, when=box.is_set)
                page.remember(box, None)
            boxes.append(row)
        typed = ui.live(boxes)
        edited = ui.each(self.batches.count, lambda k: [ui.either(typed[k][c], earlier[k][c]) for c in (0, 1)])
        page.remember(earlier, ui.only(edited, lambda batch: batch[0] > 0))
        return boxes

    def _after(self, k: ui.Number) -> Bell:
        return Bell(self.posteriors[k][0], self.posteriors[k][1])

    def story(self) -> None:
        known, count = self.known, self.batches.count
        first = f"The first prior had mean {known.rounded(known.mu0)} and SD {known.rounded(known.tau0)}."
        later = f"The posterior after {ui.term('batch')} {count} is now the prior for {self.latest}."
        self.page.story(f"{ui.where(known.unset, '', first)} {later}", show=self.batches.exist)

    def marks(self, show: ui.Flag) -> ui.Marks:
        """The last earlier posterior is left out, since it is drawn as the prior."""
        shown = self.batches.exist & show

        def curve(k: ui.Expr) -> ui.Mark:
            return ui.normal(*self._after(k), EARLIER_POSTERIOR, f"After batch {k + 1}", opacity=FAINT)

        ends = ui.extent(ui.gather(self.batches.count, lambda k: self._after(k).within(3)))
        first = ui.normal(*self.known.prior_sliders, FIRST_PRIOR, "First prior", opacity=FAINT, show=shown)
        return [
            first.holding(),
            ui.many(self.batches.count - 1, curve, show=shown),
            ui.room((ends[0], ends[1]), show=shown),
        ]

    def button(self, ready: ui.Flag) -> None:
        full = self.batches.count >= MOST_EARLIER
        start = self.batches.start_next
        button = ui.button("Use this posterior as the prior", start, disabled=full | ~ui.live(ready))
        limit = ui.p(f"The limit is {MOST_EARLIER + 1} batches. Join them to add more.", cls="quiet", show=full & ready)
        request = ui.p(f"Now set the sample size and mean of {self.latest}.", cls="quiet", show=self.batches.awaited)
        self.page.add(ui.div(button, request, limit, cls="row", data_part="next_batch"), to="controls")

    def table(self, has_prior: ui.Flag, has_data: ui.Flag, answered: ui.Flag) -> None:
        page, batches, now, at_once = self.page, self.batches, self.known.now, self.at_once

        def cells(posterior: Bell, shown: ui.Flag) -> list[ui.Expr]:
            return [ui.where(shown, now.text(value), "?") for value in posterior]

        def data(solution: Solution, shown: ui.Flag) -> list[ui.Expr]:
            return [ui.where(shown, text, "?") for text in (f"{solution.n:,.0f}", solution.given(solution.ybar))]

        first_prior = [ui.where(has_prior, self.known.rounded(value), "?") for value in self.known.prior_sliders]
        rows = [ui.row("First prior", "", "", *first_prior)]
        for k, boxes in enumerate(self.boxes):
            posterior = cells(self._after(k), has_prior)
            rows.append(ui.row(f"Batch\N{NBSP}{k + 1}", *map(ui.box, boxes), *posterior, show=k < batches.count))
        latest = *data(now, has_data), *cells(now.posterior, answered)
        rows.append(ui.row(f"Batch\N{NBSP}{batches.count + 1}", *latest))
        together = *data(at_once, has_data), *cells(at_once.posterior, answered)
        rows.append(ui.row("All at once", *together, cls="exact", show=~batches.awaited))
        with page.when(batches.exist), page.group(part="batches"):
            columns = ["n", "ȳ", "Mean", "SD"]
            page.table("Batches", columns, rows, ["data", "data", "posterior", "posterior"])
            same = "Using all the data at once gives the same posterior as using the batches one after another."
            page.say(same, show=~batches.awaited)
            hint = (
                "Each batch's row gives its sample size n and sample mean ȳ, and then the posterior's mean and SD. "
                f"The sliders set the first prior and {self.latest}. You can change an earlier batch in the table. "
                "To remove one, type 0 for its n."
            )
            page.add(ui.div(ui.p(hint, cls="quiet"), batches.join_button(), cls="row extra"))
