"""Controls. One call declares the state, its key in the link, its limits and its widget."""

import math
from collections.abc import Callable, Mapping, Sequence
from numbers import Real
from typing import Any, TypeAlias, Unpack

from normnorm.core import limits
from normnorm.core.limits import Domain
from normnorm.ui import digits
from normnorm.ui.blocks import box
from normnorm.ui.control_checks import check_options, check_range, check_value
from normnorm.ui.formula import Changes, Expr, Flag, Json, Number, Text, Value, is_live, live
from normnorm.ui.functions import clamp, either, is_set, maximum, minimum, where
from normnorm.ui.glossary import explained
from normnorm.ui.layout import Layout
from normnorm.ui.markup import Content, Node, div, element, input_, repeat, span
from normnorm.ui.state import Control, Keeping, state_of

Range: TypeAlias = tuple[Number, Number]
Choices: TypeAlias = Mapping[str, Content] | Expr
Sets: TypeAlias = Mapping[str, Changes]
labelled = element("label")


class Common(Keeping, total=False):
    """What every control takes. Unless told its kind, a toggle or a menu is a view, and the rest are the problem."""

    show: Flag  # False leaves the placing to `add`.


class Inputs(Layout):
    def _input(self, key: str, type: str, label: str, default: Value, common: Common, **spec: Any) -> Control:
        for name in common.keys() - Common.__optional_keys__:
            raise TypeError(f"The control {key!r} takes no argument {name!r}.")
        usual: Common = {"kind": "view" if type in ("toggle", "choice") else "problem"}
        control = self._declare(key, type, label, default, usual | common, **spec)
        check_value(control, default)
        return control

    def _check_mentions(self) -> None:
        """Check the values too, now that the keys are known to exist."""
        super()._check_mentions()
        for changes, lines in self._mentions:
            try:
                for key, value in changes.items():
                    check_value(self.controls[key], value)
            except ValueError as error:
                raise error.with_traceback(lines) from None

    def _placed(self, control: Control, widget: Node, common: Common) -> Control:
        widget.attributes["data_part"] = control.key
        control.widget = widget
        self.add(control, show=common.get("show", True))
        return control

    def number_input(
        self,
        key: str,
        label: str,
        default: Number | None,
        domain: Domain = limits.MEAN,
        *,
        symbol: Text = "",
        percent: bool = False,
        suggested: Number | None = None,
        renew: Flag | None = None,
        **common: Unpack[Common],
    ) -> Control:
        """With no default it may be left blank. A live default, or `suggested`, stands in until a value is set.

        A suggestion holds still in a drag, and is made afresh when a number is typed, or else whenever `renew` holds.
        """
        if not isinstance(domain, Domain):
            raise TypeError(
                'domain= takes a Domain from normnorm.core.limits, such as Domain("from 0 to 10", 0, 10); '
                f"got {domain!r}."
            )
        if isinstance(default, Expr):
            default, suggested = None, default
        if default is not None:
            default = domain.check(f"The default of {key}", default)
        spec: Json = {"domain": domain, "percent": percent, "symbol": symbol}
        if suggested is None:
            control = self._input(key, "number", label, default, common, blank=default is None, **spec)
        else:
            given, held = state_of(key), self._fitted(f"{key}_suggested")
            fresh = clamp(suggested, 0 if domain.or_zero else domain.lo, domain.hi)
            value = either(given, where(self.rescale if renew is None else renew, fresh, either(held, fresh)))
            in_sight = self.in_sight(_once_placed(common))
            self.remember(held, where(~is_set(given) & in_sight, value, None))
            spec |= {"value": value, "written": where(in_sight, value, given), "optional": True}
            control = self._input(key, "number", label, default, common, **spec)
        return self._placed(control, _field(control, box(control, cls=None)), common)

    def slider(
        self,
        key: str,
        label: str,
        default: Number | None,
        range: Range | Callable[[Expr], Range] | None = None,
        *,
        log: bool = False,
        whole: bool = False,
        step: float | None = None,
        domain: Domain | None = None,
        symbol: Text = "",
        tint: str = "",
        percent: bool = False,
        follow: Flag = False,
        suggested: Number | None = None,
        renew: Flag | None = None,
        **common: Unpack[Common],
    ) -> Control:
        """`range` is where the thumb can go, or a function of the value; a box beside it takes all of `domain`.

        A live range is taken when values are typed or loaded, or with `follow` after every change.
        `suggested` and `renew` are as for `number_input`.
        """
        check_range(key, range, default, log)
        domain = domain or _usual_domain(range, log, whole)
        options: Json = {**common, "show": False, "suggested": suggested, "renew": renew}
        with self.when(_once_placed(common)):
            control = self.number_input(key, label, default, domain, symbol=symbol, percent=percent, **options)
        usual = digits.decades if log else lambda value: digits.around(value, maximum(abs(value), 1))
        self.slide(control, range or usual, log=log, step=step, tint=tint, follow=follow)
        return self._placed(control, control.widget, common)

    def slide(
        self,
        control: Control,
        range: Range | Callable[[Expr], Range],
        *,
        log: bool = False,
        step: float | None = None,
        tint: str = "",
        follow: Flag = False,
        extra: Content = (),
    ) -> Control:
        """Make a number's widget a slider, where its range depends on controls that were declared after it."""
        if tint not in ("", "prior", "data", "posterior", "predictive"):
            raise ValueError(f"tint must be prior, data, posterior or predictive; got {tint!r}.")
        key, domain = f"{control.key}_range", control.domain
        held = self.controls[key] if key in self.controls else self._fitted(key)
        if "written" in control.spec:  # The range keeps up with a suggestion.
            follow = follow | (~control.is_set & self.moved(control))
        wanted = where(self.rescale | follow | ~is_set(held), range(control) if callable(range) else range, held)
        lo, hi = (clamp(wanted[end], 0 if domain.or_zero else domain.lo, domain.hi) for end in (0, 1))
        value = either(control, lo)
        self.remember(held, [minimum(lo, value), maximum(hi, value)])
        control.spec.update(range=held.key, log=log, step=step, blank=False)
        control.look = {name: control.spec[name] for name in ("domain", "symbol", "percent", "log", "step")}
        control.look["tint"] = tint
        control.widget = div(
            span(_caption(control), cls="caption"),
            extra,
            box(control, aria_label=f"{control.label}, exact value"),
            div(div(input_(type="range", step="any", data_key=control.key, aria_label=_spoken(control))), cls="track"),
            cls=f"slider {tint}",
            data_part=control.key,
        )
        return control

    def keep_in_order(self, what: str, lo: Control, hi: Control) -> None:
        """Refuse a change that takes one end of a range past the other."""
        crossed = f"“{lo.label}” ({lo.shown}) must be below “{hi.label}” ({hi.shown}). Move the other end first."
        self.forbid(lo.shown >= hi.shown, f"The {what} needs some width: {crossed}", lo, hi)

    def checkbox(self, key: str, label: Text, default: bool = False, **common: Unpack[Common]) -> Control:
        control = self._input(key, "toggle", key if is_live(label) else str(label), default, common)
        return self._placed(control, labelled(input_(type="checkbox", data_key=key), span(label), cls="check"), common)

    def _choice(self, key: str, label: str, options: Choices, common: Common, **spec: Any) -> Control:
        if isinstance(options, Expr):
            return self._input(key, "words", label, "", Common(kind="view") | common, longest=10_000, **spec)
        check_options(options)
        control = self._input(key, "choice", label, next(iter(options)), common, options=list(options), **spec)
        for name, changes in (spec["sets"] or {}).items():
            check_value(control, name)
            self._mention(changes)
        return control

    def selectbox(
        self,
        key: str,
        label: str,
        options: Choices,
        *,
        default: str | None = None,
        sets: Sets | None = None,
        starts_problem: bool = False,
        suggested: Text | None = None,
        unlisted: Sequence[str] = (),
        **common: Unpack[Common],
    ) -> Control:
        """The default is the first option unless told, and `sets` gives the values that come with each.

        A menu of examples `starts_problem`. With `suggested`, that option stands in until one is chosen.
        Live options are pairs.
        """
        spec: Json = {"sets": sets, "starts_problem": starts_problem}
        if starts_problem:
            common = Common(kind="problem") | common
        if suggested is not None:
            value = either(state_of(key), suggested)
            spec |= {"value": value, "written": value, "optional": True}
        control, option = self._choice(key, label, options, common, **spec), element("option")
        if default is not None or suggested is not None:
            check_value(control, default)
            control.spec["default"] = default
        listed: Content = (
            repeat(options["length"], lambda k: option(options[k][1], value=options[k][0]))
            if isinstance(options, Expr)
            else [option(words, value=name, hidden=name in unlisted) for name, words in options.items()]
        )
        return self._placed(control, _field(control, element("select")(listed, data_key=key, aria_label=label)), common)

    def radio(
        self,
        key: str,
        label: str,
        options: Choices,
        *,
        sets: Sets | None = None,
        disabled: Flag = False,
        **common: Unpack[Common],
    ) -> Control:
        """Options in a row. The key "" is the state before any is chosen."""

        def option(name: Text, words: Content) -> Node:
            return labelled(input_(type="radio", value=name, data_key=key, disabled=disabled), span(words))

        control = self._choice(key, label, options, common, sets=sets)
        listed: Content = (
            repeat(options["length"], lambda k: option(options[k][0], options[k][1]))
            if isinstance(options, Expr)
            else [option(name, words) for name, words in options.items() if name]
        )
        widget = div(listed, role="radiogroup", aria_label=label, cls="segments")
        return self._placed(control, widget, common)

    def text_input(
        self, key: str, label: str, default: str = "", *, longest: int = 200, lines: int = 1, **common: Unpack[Common]
    ) -> Control:
        control = self._input(key, "words", label, default, common, longest=longest, multiline=lines > 1)
        entry = _text_area(control, lines) if lines > 1 else box(control, cls=None)
        return self._placed(control, _field(control, entry), common)

    def rows_input(
        self,
        key: str,
        label: str,
        columns: Mapping[str, Domain | int],
        default: Sequence[Sequence[float | str]],
        *,
        fewest: int = 1,
        most: int = 100,
        **common: Unpack[Common],
    ) -> Control:
        """A list of rows, typed or pasted. A column holds numbers of a domain, or text of so many characters."""
        cells = [
            {"label": name}
            | ({"type": "words", "longest": to} if isinstance(to, int) else {"type": "number", "domain": to})
            for name, to in columns.items()
        ]
        control = self._input(key, "rows", label, default, common, columns=cells, fewest=fewest, most=most)
        return self._placed(control, _field(control, _text_area(control, 8)), common)

    def numbers(self, key: str, label: str, domains: Sequence[Domain], **keeping: Unpack[Keeping]) -> Control:
        """A few numbers in the link, with no widget. They start unset."""
        return self._declare(key, "numbers", label, None, Keeping(kind="problem") | keeping, domains=domains)


def _once_placed(common: Common) -> Flag:
    """When a control is shown, as far as its own call says."""
    show = common.get("show", True)
    return True if show is False else show


def _usual_domain(range: object, log: bool, whole: bool) -> Domain:
    if whole:
        lowest = math.ceil(float(range[0])) if isinstance(range, Sequence) and isinstance(range[0], Real) else 1
        return limits.whole(min(lowest, 1), int(limits.SIZE.hi))
    return limits.SD if log else limits.MEAN


def _caption(control: Control) -> Content:
    symbol = live(control.symbol)
    return explained([control.label, [] if symbol is live("") else [" ", span(symbol, cls="symbol")]], control.label)


def _spoken(control: Control) -> Text:
    return f"{control.label} {control.symbol}".strip()


def _field(control: Control, entry: Node) -> Node:
    return div(span(_caption(control), cls="caption"), entry, cls="field")


def _text_area(control: Control, lines: int) -> Node:
    spelt = "true" if control.spec["type"] == "words" else "false"
    look = {"rows": lines, "maxlength": control.spec.get("longest"), "spellcheck": spelt}
    return element("textarea")(data_key=control.key, aria_label=control.label, autocomplete="off", **look)
