"""The story of a bootstrap: how well each cluster comes back."""

import numpy as np

from tracer.evaluate.stability import STABLE, Stability
from tracer.story import charts
from tracer.story.numbers import Numbers
from tracer.story.options import Options
from tracer.story.pieces import FRACTION, added, equation, listed, say, tex
from tracer.story.preparation.pictures import box_plots
from tracer.story.slides import Slide, Slideshow
from tracer.story.types import Story, Working


def tell_stability(stability: Stability, options: Options) -> Story:
    """One step: how well each cluster came back."""
    table, jaccards, fine = stability.table, stability.jaccards, Numbers([0.5], options.digits)

    def working(c: int) -> list[Working]:
        drawn = np.flatnonzero(stability.either[:, c]).tolist()
        terms = added(
            drawn,
            lambda i: tex(FRACTION, a=int(stability.shared[i, c]), b=int(stability.either[i, c])),
        )
        mean = (
            [
                equation(
                    tex("J"),
                    tex(r"\frac{1}{@n} \cdot \left(@sum\right)", n=len(drawn), sum=terms),
                    *fine.result(table["jaccard"].iloc[c]),
                )
            ]
            if drawn
            else []
        )
        return [Working(say("stability.of_cluster", cluster=str(table.index[c])), tuple(mean))]

    x, colors = charts.across(table.index, say("kmeans.cluster")), range(1, len(table) + 1)
    means = charts.bars(
        "cluster",
        say("stability.means"),
        x,
        "J",
        table["jaccard"].to_numpy(),
        colors,
        rules=[STABLE],
        legend=say("stability.legend"),
    )
    spread = box_plots(
        "spread",
        say("stability.spread"),
        x,
        "J",
        [jaccards[c].dropna().to_numpy() for c in jaccards],
    )
    caveat = [say("stability.alone")] * bool((table["size"] == 1).any())
    shaky = table.index[~table["stable"]]
    verdict = (
        say("stability.shaky", clusters=listed(shaky, str))
        if len(shaky)
        else say("stability.all_stable")
    )
    header = (
        say("kmeans.cluster"),
        say("data.size"),
        say("stability.mean"),
        say("stability.dissolved"),
    )
    workings = [working(c) for c in range(len(table))]
    shown = charts.tabulated(
        say("stability.means"),
        table.drop(columns="stable"),
        len(table),
        options.digits,
        header=header,
        key="cluster",
        workings=workings,
    )
    slide = Slide(
        say("stability.heading"),
        (say("stability.rule", count=len(jaccards)), verdict, *caveat),
        (means, spread),
        (shown,),
        workings[0],
    )
    return Slideshow([lambda: slide], options).told(say("stability.title"), [verdict])
