"""Up to four people, four priors, and the same data."""

from normnorm import ui
from normnorm.core import limits
from normnorm.core.agreement import AGREE, disagreement
from normnorm.core.known_sd import update
from normnorm.parts.known import Known
from normnorm.ui.markup import td

NAMES, LETTERS = ("Yours", "Sceptic", "Enthusiast", "Vague"), "ABCD"
TALL = 0.68  # A curve's share of its row.
BOTTOM = -0.75  # Rows are centred on 0, 1, 2…, and this leaves room for a name under them.


class Person:
    """The first has the scenario's prior. Another's is `usual`, which follows from that, until it is edited."""

    def __init__(self, known: Known, number: int, usual: tuple[ui.Expr, ui.Expr] | None = None) -> None:
        page = known.page
        self.name = page.text_input(f"name{number}", "Name", NAMES[number - 1], longest=16, show=False)
        self.shown = page.checkbox(f"show{number}", "Shown", True, show=False, kind="problem")
        self.key, self.title = str(number), f"{LETTERS[number - 1]}. {self.name}"
        self.mean, self.sd = mean, sd = known.prior_sliders
        if usual:
            self.mean = mean = page.number_input(f"mean{number}", "Their mean", None, limits.MEAN, show=False)
            self.sd = sd = page.number_input(f"sd{number}", "Their SD", None, limits.SD, show=False)
            page.show_as(mean, ui.either(mean, ui.clamp(usual[0], limits.MEAN.lo, limits.MEAN.hi)))
            usual_sd = ui.clamp(ui.round_to(usual[1], usual[1] / 100), limits.SD.lo, limits.SD.hi)
            page.show_as(sd, ui.either(sd, usual_sd))
            reach = ui.maximum(6 * known.tau0, 1.5 * abs(mean.shown - known.mu0), 1.5 * abs(known.ybar - known.mu0))
            page.slide(mean, ui.around(known.mu0, reach), follow=~ui.is_set(mean), tint="prior")
            page.slide(sd, ui.decades(sd.shown), log=True, follow=~ui.is_set(sd), tint="prior")
        self.prior = mean.shown, sd.shown
        self.now = known.solved_with(mu0=mean.shown, tau0=sd.shown)

    def marks(self, row: ui.Expr, width: ui.Expr, named: ui.Expr) -> ui.Marks:
        now, shown, floor, top = self.now, self.shown, row - TALL / 2, row + TALL / 2
        posterior, barb = now.posterior.points(floor, TALL), ui.where(now.mu0 > now.mean, width, -width) / 60
        has_room = abs(now.mu0 - now.mean) > 2 * abs(barb)
        return [
            ui.level(floor, ui.Pen("grid", 1), show=shown),
            ui.line(*now.prior.points(floor, TALL), ui.PRIOR, show=shown),
            ui.area(*posterior, ui.POSTERIOR, to_y=floor, between=now.ends, opacity=0.3, show=shown),
            ui.line(*posterior, ui.Pen("posterior", 2), show=shown),
            ui.rules(now.mu0, top, now.mean, top, ui.INK, show=shown),
            ui.rules(now.mean + barb, [top - 0.06, top + 0.06], now.mean, top, ui.INK, show=shown & has_room),
            ui.label("Posterior", now.mean, top + 0.04, ui.POSTERIOR, show=shown & named),
            ui.label("Prior", now.mu0, top + 0.04, ui.PRIOR, show=shown & named),
            ui.grip(self.mean, now.mu0, top, ui.PRIOR, show=shown),
        ]

    def row(self, *cells: ui.Expr) -> ui.Node:
        head = ui.element("th")(self.title, scope="row", cls="name")
        return ui.element("tr")(head, *map(td, cells), show=self.shown)


class People:
    def __init__(self, known: Known) -> None:
        self.known, mu0, tau0 = known, known.mu0, known.tau0
        bold = ui.round_to(mu0 + ui.where(known.ybar >= mu0, 4, -4) * tau0, tau0 / 100)
        usual = [None, (mu0, tau0 / 2), (bold, tau0), (mu0, 10 * tau0)]
        self.all = people = [Person(known, number, prior) for number, prior in enumerate(usual, 1)]
        self.unedited = {control.key: None for p in people[1:] for control in (p.mean, p.sd)}
        letters = {p.key: letter for p, letter in zip(people, LETTERS, strict=True)}
        self.editing = known.page.radio("edit", "Prior to edit", letters, show=False)
        self.edited = ui.pick(self.editing, {p.key: p.prior for p in people})
        self.count = ui.live(sum(ui.where(p.shown, 1, 0) for p in people))

        # Someone who is not shown counts as a copy of the first who is, and so changes no gap.
        stand_in = ui.first(*((p.shown, p.prior) for p in people), otherwise=known.prior_sliders)
        priors = [ui.where(p.shown, p.prior, stand_in) for p in people]

        def posteriors(n: ui.Expr) -> list[tuple[ui.Number, ui.Number]]:
            return [update(prior[0], prior[1], known.sigma, n, known.ybar) for prior in priors]

        guesses, (means, sds) = [prior[0] for prior in priors], zip(*posteriors(known.n), strict=True)
        self.before, self.after = (ui.maximum(*values) - ui.minimum(*values) for values in (guesses, means))
        self.gap, self.least_sd = disagreement(ui, posteriors(known.n)), ui.minimum(*sds)
        too_few = ui.sift(ui.log10(limits.SIZE.hi), lambda power: disagreement(ui, posteriors(10**power)) >= AGREE)
        self.enough = 10 ** (ui.either(ui.last(too_few), 0) + 1)  # The sample size at which they begin to agree.

    def place(self) -> None:
        page, n = self.known.page, self.known.n
        most = ui.maximum(self.enough, ui.decades(n)[1], 1000)
        page.add(self.known.slide_n(most, ui.minimum(most, limits.SIZE.hi), 8, follow=page.moved(self.enough)))
        page.add(self.editing)
        for person in self.all:
            with page.when(self.editing == person.key):
                with page.group("row ends"):
                    page.add(person.name, person.shown)
                page.add(person.mean, person.sd)
        is_edited = ui.any_of(*(ui.is_set(page.controls[key]) for key in self.unedited))
        page.button("Reset priors B, C and D", self.unedited, show=is_edited)

    def tables(self) -> None:
        page, places, rows, intervals = self.known.page, ui.places_for(self.least_sd), [], []
        for person in self.all:
            mean, sd, *ends = (ui.fixed(x, places) for x in (*person.now.posterior, *person.now.ends))
            rows.append(person.row(*(ui.round_to(x, person.now.tau0 / 1e3) for x in person.prior), mean, sd))
            intervals.append(person.row(*ends))
        heads = ["Prior mean", "Prior SD", "Posterior mean", "Posterior SD"]
        page.table("Priors compared", heads, rows, ["prior", "prior", "posterior", "posterior"])
        page.table("Intervals", [f"{self.known.level_text} from", "To"], intervals, ["posterior", "posterior"])

    def chart(self) -> None:
        """A row for each person who is shown, from the top down."""
        known, page, count = self.known, self.known.page, self.count
        # The axes leave out the tails of a vague prior, which would shrink the rest to nothing.
        widest = ui.maximum(known.tau0, known.now.se)
        held = [ui.normal(p.now.mu0, ui.minimum(p.now.tau0, widest), show=p.shown) for p in self.all]
        axes = page.axes("compare_axes", ui.spans_of(held, ui.normal(*known.now.likelihood))[0], None)
        rows, row = [], count
        for person in self.all:
            row = row - ui.where(person.shown, 1, 0)
            rows.append(person.marks(row, axes[1] - axes[0], named=row == count - 1))
        page.chart(
            ui.line([known.ybar, known.ybar], [BOTTOM, count - 1 + TALL / 2], ui.LIKELIHOOD),
            ui.label("Sample mean", known.ybar, (BOTTOM - TALL / 2) / 2, ui.LIKELIHOOD),
            rows,
            name="Four priors",
            x_title=known.mean_title,
            description="A row for each person, with their dotted prior and an arrow to their solid posterior.",
            frame=[axes[0], axes[1], BOTTOM, ui.maximum(count, 1) - 0.2],
            y_names=ui.concat(*(ui.where(p.shown, [p.title], []) for p in reversed(self.all))),
        )
        others = [ui.where(p.shown, f"; {p.title} {page.normal_text(*p.prior)}", "") for p in self.all[1:]]
        page.caption(ui.text(known.caption, *others))
