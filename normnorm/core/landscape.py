"""Where the posterior of one scale s lies: its modes, and panels to integrate over. See docs/models.md."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from normnorm.core.numeric import Namespace, Truth, Value, Values
from normnorm.core.roots import root
from normnorm.core.scale_priors import Kernel

FAR = 1e20  # This far beyond every scale of the problem, the density is a plain power of s.
MOST_PANELS = 1000  # On one side of a mode.


class Likelihood(Protocol):
    """The chance of some data given s, with the means integrated out. Its methods are those of a prior's `Kernel`.

    It bends only between about its two `scales`, and far out it falls as s^−size.
    """

    @property
    def size(self) -> Value: ...
    def scales(self, xp: Namespace) -> tuple[Value, Value]: ...
    def log_ratio(self, xp: Namespace, s: Value, t: Value) -> Value: ...
    def slope(self, s: Value) -> Value: ...
    def stiffness(self, s: Value) -> Value: ...


class Panel(NamedTuple):
    """s = peak · eᵗ, for t from `start` to `start + width`. `height` is the peak's log density, less the summit's.

    Offsets from a peak keep their digits when the mass is squeezed into the last decimals of a bound.
    """

    peak: Value
    height: Value
    start: Value
    width: Value


class Landscape:
    """The density of log s: its modes, and panels that cover all of it that matters."""

    def __init__(self, xp: Namespace, prior: Kernel, likelihoods: Sequence[Likelihood], depth: Value) -> None:
        self.xp, self.prior, self.likelihoods, self.depth = xp, prior, likelihoods, depth
        size: Value
        small, large, size = prior.small, prior.large, 0.0
        for likelihood in likelihoods:
            least, most = likelihood.scales(xp)
            small, large, size = xp.minimum(small, least), xp.maximum(large, most), size + likelihood.size
        self.size = size
        self.floor = xp.where(prior.lo > 0, prior.lo, small / FAR)
        self.ceiling = xp.minimum(prior.hi, large * FAR)
        self.tail_power = prior.tail_power(xp) + size - 1  # Beyond the ceiling it falls as s to minus this.

        margin = 10 * xp.sqrt(1 + size)
        lo, hi = xp.where(prior.lo > 0, prior.lo, small / margin), xp.minimum(prior.hi, large * margin)
        # The more data, the closer two modes can be and still have a deep trough between them.
        self.turns = turns = self._turns(lo, hi, spacing=xp.minimum(0.2, 2 * (1 + size + prior.power) ** -0.25))
        self.modes = (xp.length(turns) + 1) // 2

        def higher(best: Value, mode: Value) -> Value:
            peak = turns[2 * mode + 2]
            return xp.where(self.log_ratio(best, xp.log(peak / best)) > 0, peak, best)

        self.summit = xp.fold(self.modes - 1, turns[0], higher)
        self._panels = xp.gather(2 * self.modes, lambda half: self._panels_beside(half // 2, 2 * (half % 2) - 1))
        self.panels = xp.length(self._panels) // len(Panel._fields)

    def log_ratio(self, s: Value, t: Value) -> Value:
        """The log density at s·eᵗ, less that at s. The first t turns a density of s into one of log s."""
        prior = t + self.prior.log_ratio(self.xp, s, t)
        return sum((factor.log_ratio(self.xp, s, t) for factor in self.likelihoods), prior)

    def slope(self, s: Value) -> Value:
        return sum((factor.slope(s) for factor in self.likelihoods), 1 + self.prior.slope(s))

    def stiffness(self, s: Value) -> Value:
        return sum((factor.stiffness(s) for factor in self.likelihoods), self.prior.stiffness(s))

    def height(self, s: Value) -> Value:
        return self.log_ratio(self.summit, self.xp.log(s / self.summit))

    def panel(self, index: Value) -> Panel:
        first = len(Panel._fields) * index
        return Panel(*(self._panels[first + field] for field in range(len(Panel._fields))))

    def density(self, panel: Panel, t: Value) -> Value:
        """As a share of the summit's. The cap is for a peak narrower than a float, where the ratio is all rounding."""
        return self.xp.exp(self.xp.minimum(panel.height + self.log_ratio(panel.peak, t), 200.0))

    def _turns(self, lo: Value, hi: Value, spacing: Value) -> Values:
        """Mode, trough, mode and so on: where the slope changes sign on a grid. A bound can be a mode."""
        xp = self.xp
        span = xp.log(hi / lo)
        cells = xp.maximum(xp.ceil(span / spacing), 1)
        grid = xp.each(cells + 1, lambda i: xp.where(i < cells, lo * xp.exp(span * i / cells), hi))
        slopes = xp.each(cells + 1, lambda i: self.slope(grid[i]))

        def rises(i: Value) -> Truth:
            return (i < 0) | ((i <= cells) & (slopes[xp.clamp(i, 0, cells)] > 0))

        changes = xp.sift(cells + 2, lambda i: rises(i - 1) != rises(i))

        def turn(k: Value) -> list[Value]:
            left, right = grid[xp.maximum(changes[k] - 1, 0)], grid[xp.minimum(changes[k], cells)]
            sign, width, stiffness = 2 * (k % 2) - 1, xp.log(right / left), 1 + self.stiffness(left)

            def rising(t: Value) -> Value:
                return sign * self.slope(left * xp.exp(t))

            t = root(xp, rising, 0.0, width, width / 2, stiffness, tolerance=1e-4 * xp.sqrt(stiffness))
            return [xp.minimum(left * xp.exp(t), right)]

        return xp.gather(xp.length(changes), turn)

    def _panels_beside(self, mode: Value, side: Value) -> Values:
        """Panels from a mode down one side, −1 or 1, to a trough, a bound or the depth. They come left to right."""
        xp, peak, neighbour = self.xp, self.turns[2 * mode], 2 * mode + side
        trough = self.turns[xp.clamp(neighbour, 0, 2 * self.modes - 2)]
        end = xp.where(neighbour < 0, self.floor, xp.where(neighbour > 2 * self.modes - 2, self.ceiling, trough))
        reach, height, lead = abs(xp.log(end / peak)), self.height(peak), xp.log(peak / self.summit)
        blur = 1e-14 * self.stiffness(peak)  # Rounding in the slope. It ends the walk from a peak under a float wide.

        def edge(distance: Value) -> list[Value]:
            """The distance, and the share of the depth fallen. Large s counts by s²: it can carry the variance."""
            t = side * distance
            here = height + self.log_ratio(peak, t) + 2 * xp.maximum(lead + t, 0.0)
            return [distance, (blur * distance - here) / self.depth]

        def stride(state: Values) -> list[Value]:
            """Short where the density is steep or sharply bent, and longer as it comes to matter less."""
            s = peak * xp.exp(side * state[0])
            per_unit = xp.hypot((abs(self.slope(s)) + blur) / 5, xp.sqrt(1.5 + self.stiffness(s) / 5))
            return edge(xp.minimum(state[0] + xp.exp(1.5 * xp.maximum(state[1], 0.0)) / per_unit, reach))

        edges = xp.walk(edge(0.0), stride, lambda state: (state[0] >= reach) | (state[1] > 1), MOST_PANELS)
        count = xp.length(edges) - 1

        def panel(k: Value) -> list[Value]:
            inner = xp.where(side < 0, count - 1 - k, k)
            near, far = edges[inner][0], edges[inner + 1][0]
            return [peak, height, xp.where(side < 0, -far, near), far - near]

        return xp.gather(count, panel)
