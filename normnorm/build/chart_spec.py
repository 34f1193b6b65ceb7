"""The Altair chart that draws every figure. The host hands it shapes, dots and words, in pixels, and its axes.

Run as a program, it prints the chart as a script. It imports nothing of ours, since a first start waits for it.
"""

import json
from typing import Any

import altair as alt
import vl_convert
from altair.utils.schemapi import debug_mode

SIGNALS: dict[str, Any] = {"box": {"width": 1, "height": 1, "baseline": 1, "padding": 0}, "look": {"em": 15}}
SIGNALS |= {f"{name}_axis": {"domain": [0, 1], "values": [], "labels": []} for name in "xy"}


def _live(**properties: str) -> dict[str, Any]:
    return {name: alt.ExprRef(expression) for name, expression in properties.items()}


def _from_row(*names: str) -> dict[str, Any]:
    return _live(**{name: f"datum.{name}" for name in names})


def _position(name: str, pixels: str, **more: str) -> dict[str, Any]:
    own = f"{name}_axis"
    look = _live(labelFontSize="0.88 * look.em", labelColor="look.muted", labelPadding="0.4 * look.em")
    look |= _live(titleFontSize="0.94 * look.em", titleColor="look.muted", gridColor="look.grid")
    look |= _live(labelFont="look.font", titleFont="look.font")
    look |= _live(values=f"{own}.values", **more)
    axis = alt.Axis(
        labelExpr=f"{own}.labels[indexof({own}.values, datum.value)]",
        grid=name == "x",
        domain=False,
        ticks=False,
        labelOverlap=False,
        labelLimit=0,
        titleFontWeight=500,
        **look,
    )
    scale = alt.Scale(**_live(domain=f"{own}.domain"), range=[alt.ExprRef(end) for end in pixels.split(",")])
    return {"field": name, "type": "quantitative", "axis": axis, "scale": scale}


def chart() -> alt.LayerChart:
    def rows(name: str) -> alt.Chart:
        return alt.Chart(alt.NamedData(name))

    paint = _from_row("fill", "stroke", "strokeWidth", "opacity")
    words = _from_row("x", "y", "text", "fontSize", "fontWeight", "opacity") | _live(font="look.font")
    axes = rows("nothing").mark_point()
    layers = [
        axes.encode(
            x=alt.X(**_position("x", "0,width", titleLimit="width", titleY="1.6 * look.em")),
            y=alt.Y(
                **_position("y", "box.baseline,0", titleLimit="box.baseline", titleX="1.2 * look.em - padding.left")
            ),
        ),
        # Round joins take longer to draw than the line does.
        rows("shapes").mark_geoshape(**paint, **_from_row("strokeDash", "strokeCap"), strokeJoin="bevel", clip=False),
        rows("dots").mark_point(**paint, **_from_row("x", "y", "size", "shape", "angle")),
        rows("plates").mark_rect(**_from_row("x", "x2", "y", "y2"), **_live(fill="look.paper"), opacity=0.8),
        rows("words").mark_text(**words, **_from_row("fill"), align="left", baseline="middle"),
    ]
    layers[1] = layers[1].project("identity", scale=1, translate=[0, 0])
    layered = alt.layer(*layers).properties(width=1, height=1).configure(aria=False)
    layered = layered.configure_view(stroke=None).configure_mark(invalid=None)
    return layered.configure_scale(zero=False, round=False)  # type: ignore[no-any-return]


def chart_spec() -> dict[str, Any]:
    """Compiled to Vega, so that the browser needs no Vega-Lite."""
    with debug_mode(False):  # Checking each Altair object takes longer than all the rest.
        spec: dict[str, Any] = vl_convert.vegalite_to_vega(chart().to_dict(validate=False))
    for axis in spec["axes"]:
        axis.pop("gridScale", None)  # So that grid lines cross the lanes too.
        if not axis.get("grid"):
            axis["title"] = {"signal": f"{axis['scale']}_axis.title"}  # Vega-Lite's schema has no live title.
    for scale in spec["scales"]:
        scale["nice"] = False
    return spec | {
        "signals": [{"name": name, "value": value} for name, value in SIGNALS.items()],
        "autosize": "none",
        "background": None,
        **{name: {"signal": f"box.{name}"} for name in ("width", "height", "padding")},
    }


if __name__ == "__main__":
    print(f'normnormLibraries["chart-spec"] = {json.dumps(chart_spec())};')
