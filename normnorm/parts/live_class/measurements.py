"""The class's own data, and every prior on its way to its posterior."""

from dataclasses import replace
from typing import Any

from normnorm import ui
from normnorm.core import limits
from normnorm.parts.live_class.beliefs import MANY, SURE, belief_in, crowd, thinned, top_for, typical, updated
from normnorm.parts.live_class.desk import VALUE, Desk, identity, toggled
from normnorm.parts.live_class.dotplot import dot_size, piled
from normnorm.parts.live_class.lobby import sigma_field
from normnorm.ui.digits import outward
from normnorm.ui.markup import Later

MOST_CURVES, MOST_GHOSTS = 300, 60
DOT_ROOM = 0.3  # Under the curves, as a share of their height.


class Measurements:
    def __init__(self, page: ui.Page, desk: Desk) -> None:
        self.page, self.desk, self.task = page, desk, desk.measurements
        self.used = ui.only(self.task.answers, desk.is_used)
        self.values = values = ui.column(self.used, VALUE)
        self.n = ui.length(values)
        self.sums = ui.concat([0], ui.running_total(self.n, lambda k: values[k]))
        self.mean = self.sums[self.n] / self.n
        spread = ui.extent(values)[1] > ui.extent(values)[0]
        self.sd = ui.where(spread, ui.sqrt(ui.total(self.n, lambda k: (values[k] - self.mean) ** 2) / (self.n - 1)), 0)
        self.sigma = ui.either(desk.sigma, self.sd)
        self.ready = (self.n > 0) & (self.sigma > 0)
        self.data = ui.where(self.ready, {"n": self.n, "mean": self.mean, "sigma": self.sigma}, None)

        self.has_priors = desk.priors.revealed & (ui.length(desk.priors.beliefs) > 0)
        self.priors = ui.where(self.has_priors, desk.priors.beliefs, [belief_in(desk.quantity.low, desk.quantity.high)])
        self.typical_prior = typical(self.priors)

        # One more than the number of measurements used, so that it can play on a log scale. Unset, it uses all.
        moment = page.number_input("moment", "Play through the data", None, limits.SD, show=False, kind=None)
        self.moment, self.last = desk.keep(moment, None), self.n + 1
        self.now = page.show_as(moment, ui.clamp(ui.either(moment, self.last), 1, self.last))
        self.count = ui.where(self.ready, ui.floor(self.now) - 1, 0)
        so_far = {"n": self.count, "mean": self.sums[self.count] / self.count, "sigma": self.sigma}
        self.data_so_far = ui.where(self.count > 0, so_far, None)  # What the projector has used, and phones may.
        uses_all = (moment >= self.last) & (self.n > 0)
        page.remember(moment, ui.where(uses_all, None, ui.where(moment, ui.floor(moment), None)))
        page.slide(moment, (1, ui.maximum(self.last, 2)), log=True, follow=True, tint="posterior")
        self.forward, self.back = {"moment": self.count + 2}, {"moment": ui.maximum(self.count, 1)}

    def after(self, count: ui.Expr) -> ui.Expr:
        """Every belief after so many measurements. A fraction of one lets the curves glide."""
        whole = ui.minimum(ui.floor(count), self.n - 1)
        mean = (self.sums[whole] + (count - whole) * self.values[whole]) / count
        data = ui.live({"n": count, "mean": mean, "sigma": self.sigma})
        posteriors = ui.mapped(self.priors, lambda prior: updated(prior, data))
        return ui.where(self.ready & (count > 0), posteriors, self.priors)

    def show(self) -> None:
        self._words()
        self._chart()
        with self.page.at("warnings"):
            self._player()
            self._set_aside()

    def _words(self) -> None:
        page, quantity, beliefs = self.page, self.desk.quantity, self.after(self.count)
        when = ui.where(self.count == 0, "Before any data", f"After {ui.counted(self.count, 'measurement')}")
        page.answer(ui.b(when), f", {quantity.summary(beliefs)}.")
        mean, sd = (quantity.figure(value, quantity.width / 500) for value in (self.mean, self.sd))
        given = self.desk.sigma
        whose = ui.where(ui.is_set(given), f"set to {given}", "assumed to equal the sample SD")
        summary = ui.b(f"n = {self.n}, mean {mean}", ui.where(self.n > 1, f", SD {sd}", ""), cls="data")
        known = ui.span(f". The population SD {page.sd_symbol} is {whose}.", cls="quiet", show=self.ready)
        page.add(ui.p(ui.span("All measurements: ", cls="quiet"), summary, known), to="intro", show=self.n > 0)
        page.warn(
            "The sample SD needs two different measurements. Wait for more, or enter the population SD yourself.",
            show=(self.n > 0) & ~self.ready,
        )
        page.warn("No priors have been revealed, so the plausible range is used as the prior.", show=~self.has_priors)

    def _chart(self) -> None:
        page, quantity = self.page, self.desk.quantity
        # What glides is the share of the way, which a new measurement leaves alone at either end.
        share = page.eased([ui.where(self.ready, ui.log(self.now) / ui.log(self.last), 0)])[0]
        beliefs, begun = self.after(self.last**share - 1), self.ready & (share > 0)
        top, ghosts = top_for(beliefs), thinned(self.priors, MOST_GHOSTS)
        outermost = ghosts[ui.last(ui.order(ui.mapped(ghosts, lambda ghost: abs(ghost[0] - ui.either(self.mean, 0)))))]
        held = ui.extent(ui.concat(self.values, [quantity.low, quantity.high]))
        span = replace(quantity, low=held[0], high=held[1]).span
        # Heights are shares of the top, so that the frame and the dots hold still while the curves grow.
        page.chart(
            crowd(ghosts, ui.PRIOR, top=top, strength=0.8, fine=True, show=begun),
            crowd(thinned(beliefs, MOST_CURVES), ui.Pen(ui.where(begun, "posterior", "prior")), top=top),
            ui.label("Posteriors", typical(beliefs)[0], 0.9, ui.POSTERIOR, show=begun),
            ui.label("Priors", outermost[0], ui.minimum(ui.peak(outermost[1]) / top + 0.05, 0.9), ui.PRIOR),
            ui.level(0, ui.Pen("edge", 1)),
            self._dots(span),
            name="Measurements",
            frame=(*span, -DOT_ROOM, 1),
            x_title=quantity.title,
            description=f"Everyone's belief about the average after {self.count} measurements, over a dot for each.",
        )
        count = ui.length(self.priors)
        page.say(f"{MOST_CURVES} of the {count} beliefs are drawn.", quiet=True, show=count > MOST_CURVES)

    def _dots(self, span: ui.Span) -> ui.Marks:
        """A tap on one strikes it out, or restores it."""
        page, desk, task = self.page, self.desk, self.task
        heights = piled(task.values, span)
        tapped: list[tuple[ui.Flag, ui.Value]] = []

        def dots(which: ui.Expr, pen: ui.Pen, **look: Any) -> ui.Mark:
            tap = page.state(f"tapped{len(tapped)}")
            page.remember(tap, None)
            tapped.append((ui.is_set(tap), toggled(desk.judged, identity(task.answers[which[tap]]))))
            x, y = ui.picked(task.values, which), ui.mapped(which, lambda k: DOT_ROOM * (heights[k] - 1))
            return ui.dots(x, y, pen, size=dot_size(task.count), tap=tap, **look)

        used = ui.sift(task.count, lambda k: desk.is_used(task.answers[k]))
        struck, few = ui.sift(task.count, lambda k: ~desk.is_used(task.answers[k])), task.count <= MANY
        marks = [
            dots(ui.part(used, self.count, self.n), ui.LIKELIHOOD, hollow=few, opacity=ui.where(few, 0.85, 0.3)),
            dots(ui.part(used, 0, self.count), ui.LIKELIHOOD, opacity=0.85),
            dots(struck, ui.MISS, shape="cross"),
        ]
        page.remember(desk.judged, ui.first(*tapped, otherwise=desk.judged))
        return marks

    def _player(self) -> None:
        start = ui.where(self.now >= self.last, 1, self.now)
        seconds = 1 + 5 * ui.log10(self.last / start)
        slider = ui.element("input")(type="range", step="any", data_key=self.moment.key, aria_label=self.moment.label)
        buttons = [
            ui.play(self.moment, start, self.last, seconds, "Play", cls="primary"),
            ui.button("Step", self.forward),
            ui.button("Restart", {"moment": 1}),
            ui.button("Use all", {"moment": None}),
        ]
        self.page.add(ui.div(buttons, slider, cls="row class-player posterior"), show=self.ready)

    def _switch(self, answer: ui.Expr) -> ui.Node:
        """A measurement, as a button that strikes it out or restores it."""
        value, used = f"{answer[VALUE]:.8g}", self.desk.is_used(answer)
        sets, action = {"judged": toggled(self.desk.judged, identity(answer))}, ui.where(used, "Strike out", "Restore")
        return ui.button(value, sets, cls=ui.where(used, "", "struck"), aria_label=f"{action} {value}", title=action)

    def _set_aside(self) -> None:
        aside = ui.only(self.task.answers, lambda answer: ~self.desk.is_used(answer))
        words = ui.span("These values are left out. Tap one to restore it:", cls="quiet")
        listed = ui.div(words, ui.repeated(aside, self._switch), cls="row class-values")
        self.page.add(listed, show=ui.length(aside) > 0)

    def tools(self) -> None:
        page, desk, quantity, prior = self.page, self.desk, self.desk.quantity, self.typical_prior
        mu0, tau0 = (ui.where(self.has_priors, ui.round_to(prior[k], prior[1] / 100), None) for k in (0, 1))
        shared: dict[str, ui.Value] = {"name": quantity.name, "unit": quantity.unit, "example": "own", "level": SURE}
        shared |= {"mu0": mu0, "tau0": tau0, "n": self.n, "ybar": ui.tidy(self.mean)}
        s_max = outward(0, ui.maximum(quantity.width, 4 * self.sd))[1]
        unknown: ui.Changes = {"sd": self.sd, "s_prior": "uniform", "s_min": 0, "s_max": s_max}
        header = ui.replace(quantity.title, '"', '""')
        csv = ui.text('"', header, '"\n', ui.join(self.values, "\n"), "\n")
        with page.when(self.ready):
            page.add(ui.p("Open these data on another page:", cls="quiet"))
            with page.group("row class-actions class-closing"):
                page.add(ui.link("Explore", "explore", shared | {"sigma": self.sigma}, cls="button"))
                page.add(ui.link("Unknown SD", "unknown_sd", {**shared, **unknown}, cls="button"))
                bring = ui.button("Your data", data_class_data=Later(["The class's measurements", csv]))
                page.add(bring, show=page.server != "none")
        with page.expander("SD and mistaken values"):
            page.add(sigma_field(page, desk.sigma))
            page.add(ui.p("To leave a value out, tap its dot, or tap it in this list.", cls="quiet"))
            listed = page.checkbox("listed", "List the values", kind=None)
            ascending = ui.picked(self.used, ui.order(self.values))
            page.add(ui.div(ui.repeated(ascending, self._switch), cls="row class-values"), show=listed)
