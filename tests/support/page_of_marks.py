"""A trial page that draws one kind of mark at a time, on a linear axis and on a log axis."""

from normnorm import ui

PEN = ui.Pen("posterior", 2)


@ui.page("Marks")
def marks(page):
    size = page.slider("size", "Size", 10, range=(1, 1000), log=True)
    place = page.number_input("place", "Place", 30)
    kinds = {
        "normal": ui.normal(40, 8, PEN),
        "normal_area": ui.normal_area(40, 8, (30, 45)),
        "area": ui.area([10, 30, 90], [0.02, 0.06, 0.03], PEN, to_y=0.01),
        "area_across": ui.area([10, 20], [0, 0.06], PEN, to_x=[90, 40]),
        "line": ui.line([3, 10, 20, None, 40, 60, 90], [0, 0.05, 0.01, None, 0.02, 0.14, -0.01], PEN),
        "bars": ui.bars([3, 40], [10, 90], [0.06, -0.01], PEN, to_y=[0.02, 0.03]),
        "rules": ui.rules([3, 50], [0.07, -0.01], [20, 90], [0.01, 0.04], PEN),
        "dots": ui.dots([3, 25, 90, 500, 50], [0.07, -0.01, 0.03, 0.03, 0.2], PEN, size=0.4),
        "upright": ui.upright(25, PEN),
        "level": ui.level(0.03, PEN),
        "interval": ui.interval(5, 70, PEN, "Likely", ["five", "seventy"], centre=25),
        "strip": ui.strip([3, 25, 60, 90, 500], PEN, "Seen"),
        "grip": ui.grip(place, place, 0.05, PEN),
        "label": [
            ui.label("Here", size, 0.03, ui.MISS),
            ui.upright(0.1 - size, PEN, "Low"),
            ui.upright(500, PEN, "High"),
        ],
    }
    kind = page.selectbox("kind", "Kind of mark", {name: name for name in kinds})
    shown = [ui.many(1, lambda _, mark=mark: mark, show=kind == name) for name, mark in kinds.items()]
    lane = ui.interval(10, 20, ui.PRIOR)  # A lane takes height from the other marks.
    page.chart(shown, lane, name="Linear", y_title="Height", frame=[-5, 110, -0.02, 0.08])
    page.chart(shown, lane, name="Log", y_title="Height", frame=[0.8, 150, -0.02, 0.08], log_x=True)
