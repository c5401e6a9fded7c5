"""The paper's radar chart: an axis for each score, a line for each system."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from cernita.errors import needs_extra
from cernita.evaluation.systems import System
from cernita.files import replacing

SUFFIXES = (".png", ".svg", ".pdf")


def plot_radar(systems: Sequence[System], path: Path) -> None:
    with needs_extra("plot"):
        from matplotlib import colormaps
        from matplotlib.figure import Figure

    spokes = [(kind, measure) for kind, score in systems[0].scores.items() for measure in score]
    angles = np.linspace(0, 2 * np.pi, len(spokes) + 1)
    figure = Figure(figsize=(9, 6), layout="constrained")
    axes = figure.add_subplot(projection="polar", theta_offset=np.pi / 2, theta_direction=-1)
    palette = colormaps["tab10" if len(systems) <= 10 else "tab20"]
    lines = []
    for number, system in enumerate(systems):
        values = [system.scores[kind][measure] for kind, measure in [*spokes, spokes[0]]]
        colour = palette(number % palette.N)
        if system.published_in:
            lines += axes.plot(angles, values, "--", color=colour, linewidth=1)
        else:
            lines += axes.plot(angles, values, "o-", color=colour, linewidth=2, zorder=3)
            axes.fill(angles, values, color=colour, alpha=0.06)
    axes.set_xticks(angles[:-1], [f"{kind}\n{name.replace('f1', 'F1')}" for kind, name in spokes])
    axes.tick_params(axis="x", pad=14)
    axes.set_ylim(0, 1)
    legend = figure.legend(
        lines, [s.name for s in systems], loc="outside right center", frameon=False
    )
    for label in legend.get_texts():
        label.set_parse_math(False)
    with replacing(path) as temporary:
        figure.savefig(temporary, format=path.suffix[1:].lower(), dpi=120)
