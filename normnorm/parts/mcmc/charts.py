"""The MCMC page's charts. The exact curves are live; the chains are Python's, and fade while out of date."""

import math

from normnorm import ui
from normnorm.parts.mcmc.run import Parameter, Run
from normnorm.parts.mcmc.sampling import EVERY_STEP_UP_TO, LAGS
from normnorm.parts.unknown.axes import HEADROOM, Reach
from normnorm.parts.unknown.highest_density import contours

TAIL, FIRST_LEAP = 8, 20  # Steps drawn behind a chain's head, and the steps that a trace first has room for.
MOST_DOTS = 128
FINEST = 1e-13  # The narrowest histogram that an axis can show, as a share of its distance from 0.
FEWEST_FOR_A_HISTOGRAM = 40  # Fewer draws fill only their share of it, so that it is seen to grow.
SHAPES = ["circle", "square", "triangle", "diamond"]
DASHES: list[list[float]] = [[], [6, 3], [1.5, 2.5], [8, 2.5, 1.5, 2.5]]
REJECTED = ui.Pen("miss", 1, (2, 3))


def _pen(chain: ui.Expr, width: ui.Number) -> ui.Pen:
    return ui.Pen(f"chain{chain % 4}", width, ui.live(DASHES)[(chain + chain // 4) % 4])


def _markers(x: ui.Expr, y: ui.Expr, chain: ui.Expr, size: float, opacity: float = 1) -> ui.Mark:
    shape = ui.live(SHAPES)[chain % 4]
    return ui.dots(x, y, _pen(chain, 1), size=size, shape=shape, hollow=chain >= 4, opacity=opacity)


def _density(edges: ui.Expr, counts: ui.Expr, total: ui.Expr) -> ui.Expr:
    return ui.each(ui.length(counts), lambda k: counts[k] / total / (edges[k + 1] - edges[k]))


class Charts:
    def __init__(self, run: Run) -> None:
        self.run, self.page = run, (page := run.page)
        self.first_100 = page.checkbox("first_100", "Zoom the traces to the first 100", show=False)
        reach, current = Reach(run.unknown), run.answer.current
        self.density_frames, spans = {}, {}
        for of, top in ((run.m, reach.m_top), (run.s, reach.s_top)):
            self.density_frames[of.name] = page.axes(f"{of.name}_axes", of.curve.span, (0, HEADROOM * top))
            visited = of.result["span"][0], of.result["span"][1]
            spans[of.name] = ui.spanning((of.curve.span, True), (visited, current))
        # The walk and the traces share these. They wait for the chains, which may stray past the posterior.
        waiting = ~current & ((page.server == "up") | ~run.answer.ready)
        self.frame = page.axes("axes", spans["m"], spans["s"], lock=waiting)

    def walk(self) -> None:
        run, index, now = self.run, self.run.player.index, self.run.player.now
        stepping, method, alone = now <= EVERY_STEP_UP_TO, run.ran["method"], run.chains_run == 1
        # Past the steps that were all sent, the lines show how the chains left their starts.
        head = ui.where(stepping, index, ui.where(method == "gibbs", 2, TAIL))
        first = ui.maximum(head - ui.where(alone, FIRST_LEAP, TAIL), 0)
        # By halves, so that in playback old dots only thin out, and none jumps.
        skip = 2 ** ui.ceil(ui.log(ui.maximum(run.chains_run * (index + 1) / MOST_DOTS, 1)) / math.log(2))
        cloud = ui.each(index // skip + 1, lambda k: k * skip)
        # Gibbs moves m and then s, which turns a corner.
        corners = 2 * (head - first) + 1
        m_turns = ui.each(corners, lambda k: first + ui.where(method == "gibbs", k + 1, k) // 2)
        s_turns = ui.each(corners, lambda k: first + k // 2)

        def chain_marks(chain: ui.Expr) -> ui.Marks:
            m, s = (of.result["trace"][chain] for of in (run.m, run.s))
            rejected = ui.sift(ui.where(stepping, head, 0), lambda k: (k >= first) & ~run.result["moved"][chain][k])
            tried_m, tried_s = (ui.picked(of.result["proposed"][chain], rejected) for of in (run.m, run.s))
            pen, apart = _pen(chain, ui.where(stepping, 1.75, 1)), (run.ran["starts"] == "apart") | alone
            return [
                _markers(ui.picked(m, cloud), ui.picked(s, cloud), chain, 0.36, opacity=0.6),
                ui.line(ui.picked(m, m_turns), ui.picked(s, s_turns), pen, show=method != "direct"),
                ui.rules(ui.picked(m, rejected), ui.picked(s, rejected), tried_m, tried_s, REJECTED, opacity=0.45),
                ui.dots(tried_m, tried_s, ui.MISS, shape="cross", size=0.65, opacity=0.6),
                _markers(m[index], s[index], chain, 0.95),
                ui.label(ui.where(alone, "Start", chain + 1), m[0], s[0], pen, show=apart),
            ]

        moved, told = run.result["moved"][0][index - 1], stepping & alone & (method == "metropolis")
        latest = run.m.result["proposed"][0][index - 1], run.s.result["proposed"][0][index - 1]
        outcome, pen = ui.where(moved, "Accepted", "Rejected"), ui.Pen(ui.where(moved, "ink", "miss"))
        lines = ui.where(stepping | (method == "direct"), "", " Lines show the first steps.")
        self.page.chart(
            contours(run.unknown.live),
            ui.many(run.chains_run, chain_marks),
            ui.dots(*latest, ui.MISS, shape="cross", size=1, show=told & ~moved),
            ui.label(outcome, *latest, pen, show=told),
            name="Walk",
            x_title=f"{run.m.noun} {run.m.symbol}",
            y_title=f"{run.s.noun} {run.s.symbol}",
            description=f"{ui.counted(run.chains_run, 'chain')} on the joint posterior, at step {now:,.0f}.",
            caption=f"Shading shows the exact {ui.term('joint posterior')}.{lines}",
            frame=self.frame,
            size=1.3,
            part="walk",
        )

    def trace(self, of: Parameter, part: str | None = None) -> None:
        run, player = self.run, self.run.player
        # In leaps, so that the trace grows across a still axis.
        leap = ui.where(player.now <= FIRST_LEAP, FIRST_LEAP, 10 ** ui.ceil(ui.log10(player.now)))
        right = ui.minimum(ui.where(self.first_100, EVERY_STEP_UP_TO, leap), player.last)
        # Steps closer than a pixel or two would only cost time.
        skip = ui.ceil(right / 200)
        late_skip = ui.ceil(run.chains_run / 4)  # Many chains fill the chart with fewer points each.
        kept = ui.sift(
            player.index + 1, lambda k: (k % ui.where(k > EVERY_STEP_UP_TO, late_skip, skip) == 0) | (k == player.index)
        )

        def chain_marks(chain: ui.Expr) -> ui.Marks:
            values = of.result["trace"][chain]
            line = ui.line(ui.picked(player.moments, kept), ui.picked(values, kept), _pen(chain, 1.25), opacity=0.9)
            return [line, _markers(player.now, values[player.index], chain, 0.65)]

        bottom, top = (self.frame[side] for side in ((0, 1) if of is run.m else (2, 3)))
        burn_in = ui.either(run.ran["burn_in"], 0)
        self.page.chart(
            ui.bars(0, burn_in, top, ui.FAINT, to_y=bottom, opacity=0.12),
            ui.label("Burn-in", ui.minimum(burn_in, right) / 2, bottom, ui.FAINT, show=burn_in >= right / 4),
            ui.many(run.chains_run, chain_marks),
            name=f"Trace of {of.name}",
            x_title=ui.where(right > EVERY_STEP_UP_TO, "Step (some shown)", "Step"),
            y_title=of.symbol,
            description=f"Each chain's {of.symbol} at each step, up to step {player.now:,.0f}.",
            frame=[0, right, bottom, top],
            part=part,
        )

    def histogram(self, of: Parameter, part: str | None = None) -> None:
        run, now, edges = self.run, self.run.player.now, of.result["edges"]
        burning = now <= run.ran["burn_in"]
        drawn = ui.either(run.chains_run * ui.where(burning, now, now - run.ran["burn_in"]), 0)
        heights = _density(edges, of.result["counts"][run.player.index], ui.maximum(drawn, FEWEST_FOR_A_HISTOGRAM))
        draws = ui.where(burning, *(ui.counted(f"{drawn:,.0f}", noun) for noun in ("burn-in draw", "draw")))
        pen = ui.Pen(ui.where(burning, "muted", "posterior"))
        too_narrow = ui.either(ui.last(edges) - edges[0], math.inf) < FINEST * abs(edges[0])
        self.page.chart(
            ui.bars(edges, ui.part(edges, 1, math.inf), heights, pen, opacity=0.4, show=~too_narrow),
            of.curve.line(ui.POSTERIOR, "Exact", show=~too_narrow),
            ui.label("Too narrow to draw", None, None, show=too_narrow),
            name=f"Histogram of {of.name}",
            x_title=f"{draws} of {of.symbol}",
            description=f"A histogram of {draws} of {of.symbol}, under the exact posterior.",
            caption=ui.where(too_narrow, "The posterior is too narrow for an axis with such large numbers.", ""),
            frame=self.density_frames[of.name],
            part=part,
        )

    def by_chain(self, of: Parameter) -> None:
        edges = of.result["edges"]
        middles = ui.each(ui.length(edges) - 1, lambda k: (edges[k] + edges[k + 1]) / 2)

        def line(chain: ui.Expr) -> ui.Mark:
            heights = _density(edges, of.result["by_chain"][chain], self.run.ran["draws"])
            return ui.line(middles, heights, _pen(chain, 1.75), f"{chain + 1}")

        self.page.chart(
            of.curve.area(),
            ui.many(self.run.chains_run, line),
            name=f"Density of {of.name} by chain",
            x_title=f"{of.noun} {of.symbol}",
            caption="Each line shows the draws of one chain. Shading shows the exact posterior.",
            frame=self.density_frames[of.name],
        )

    def autocorrelation(self, of: Parameter) -> None:
        lags, values = list(range(LAGS + 1)), ui.either(of.result["autocorrelation"], [])
        self.page.chart(
            ui.level(0, ui.FAINT),
            ui.rules(lags, 0, lags, values, ui.POSTERIOR),
            name=f"Autocorrelation of {of.name}",
            x_title="Lag (steps between two draws)",
            y_title=f"Correlation of {of.symbol}",
            description=f"The autocorrelation of {of.symbol} at lag 1 is {ui.either(values[1], 'unknown')}.",
            frame=[-0.5, LAGS + 0.5, -0.3, 1.05],
        )
