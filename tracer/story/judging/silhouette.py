"""The story of a silhouette: every row, and one worked out."""

from functools import partial

import numpy as np
import pandas as pd

from tracer.data.arrays import evenly
from tracer.evaluate.silhouette import Silhouette, Width, widths_of
from tracer.story import charts
from tracer.story.numbers import Numbers
from tracer.story.options import Options
from tracer.story.pieces import FRACTION, added, equation, say, tex, whole
from tracer.story.slides import Slide, Slides, Slideshow
from tracer.story.teller import rows_to_list
from tracer.story.types import Axis, Panel, Story, Working

MOST_BARS = 200


def tell_silhouette(silhouette: Silhouette, options: Options) -> Story:
    """All the rows, and then the one that sits worst among those that have company."""
    told = SilhouetteSlides(silhouette, options)
    slides: Slides = [told.overview, partial(told.of_row, told.worst)]
    return Slideshow(slides, options).told(say("silhouette.title"), [told.result])


def tell_width(width: Width, options: Options) -> Story:
    """One row."""
    told = SilhouetteSlides(width.silhouette, options)
    return Slideshow([partial(told.of_row, width.position)], options).told(
        say("silhouette.title"), [told.result]
    )


class SilhouetteSlides:
    """Tells one silhouette."""

    def __init__(self, silhouette: Silhouette, options: Options) -> None:
        self.of, self.options, self.codes = silhouette, options, silhouette.codes
        self.a, self.b, self.neighbors, self.widths = widths_of(silhouette.means, self.codes)
        self.worst = int(np.where(np.isnan(self.a), np.inf, self.widths).argmin())
        self.lengths, self.plain = Numbers(self.b, options.digits), Numbers([1], options.digits)
        self.result = say(
            "silhouette.mean",
            mean=self.plain.rounded(silhouette.mean),
            count=int((self.widths < 0).sum()),
        )

    def overview(self) -> Slide:
        """The silhouette plot, and the rows from the worst up."""
        worst = np.argsort(self.widths, kind="stable")[
            : rows_to_list(len(self.codes), self.options)
        ]
        header = say("data.row"), say("kmeans.cluster"), "a", say("silhouette.neighbor"), "b", "s"
        workings = [[self._working(row)] for row in worst.tolist()]
        frame = self.of.table.iloc[np.argsort(self.widths, kind="stable")]
        table = charts.tabulated(
            say("silhouette.table"),
            frame,
            len(worst),
            self.options.digits,
            header=header,
            key="row",
            workings=workings,
        )
        means = np.bincount(self.codes, self.widths) / np.bincount(self.codes)
        x = charts.across(self.of.clusters, say("kmeans.cluster"))
        by_cluster = charts.bars(
            "means", say("silhouette.by_cluster"), x, "s", means, range(1, len(means) + 1)
        )
        return Slide(
            say("silhouette.heading"),
            (say("silhouette.rule"), self.result),
            (self._plot(), by_cluster),
            (table,),
            [self._working(self.worst)],
        )

    def of_row(self, row: int) -> Slide:
        """One row's mean distance to each cluster."""
        means, label, clusters = self.of.means[row], self.of.rows.label(row), self.of.clusters
        title, x = (
            say("silhouette.from_row", row=label),
            charts.across(clusters, say("kmeans.cluster")),
        )
        bars = charts.bars("to", title, x, "", means, range(1, len(means) + 1))
        header = say("kmeans.cluster"), say("silhouette.mean_distance")
        table = charts.tabulated(
            title,
            pd.DataFrame(means, clusters),
            len(means),
            self.options.digits,
            header=header,
            key="to",
            chosen=[self.codes[row]],
        )
        facts = {"own": str(clusters[self.codes[row]]), "other": str(clusters[self.neighbors[row]])}
        verdict = (
            "alone" if np.isnan(self.a[row]) else "misplaced" if self.widths[row] < 0 else "placed"
        )
        heading = say(
            "silhouette.row_heading", row=label, width=self.plain.rounded(self.widths[row])
        )
        return Slide(
            heading,
            (say(f"silhouette.{verdict}", row=label, **facts),),
            (self._plot(), bars),
            (table,),
            (self._working(row),),
        )

    def _plot(self) -> Panel:
        order = np.lexsort((-self.widths, self.codes))
        order = order[evenly(len(order), MOST_BARS)]
        x = (
            charts.across(map(self.of.rows.label, order))
            if len(order) <= charts.MOST_TICKS
            else Axis(-1, len(order), ticks=())
        )
        return charts.bars(
            "plot",
            say("silhouette.plot"),
            x,
            "s",
            self.widths[order],
            (self.codes[order] + 1).tolist(),
            rules=[self.of.mean],
            legend=say("silhouette.legend"),
        )

    def _working(self, row: int) -> Working:
        caption = say("silhouette.of_row", row=self.of.rows.label(row))
        if np.isnan(self.a[row]):
            return Working(caption, (equation(tex("s"), whole(0)),))
        distances, exact, equations = (
            self.of.block(slice(row, row + 1), slice(None))[0],
            self.lengths.exact,
            [],
        )
        for letter, cluster, mean in (
            ("a", self.codes[row], self.a[row]),
            ("b", self.neighbors[row], self.b[row]),
        ):
            others = distances[
                (self.codes == cluster) & (np.arange(len(distances)) != row)
            ].tolist()
            equations.append(
                equation(
                    tex(letter),
                    tex(FRACTION, a=added(others, exact), b=len(others)),
                    *self.lengths.result(mean),
                )
            )
        a, b, most = self.a[row], self.b[row], max(self.a[row], self.b[row])
        sides = (
            [
                tex(r"\frac{b - a}{\max(a, b)}"),
                tex(r"\frac{@b - @a}{@m}", a=exact(a), b=exact(b), m=exact(most)),
            ]
            if most
            else []
        )
        return Working(
            caption, (*equations, equation(tex("s"), *sides, *self.plain.result(self.widths[row])))
        )
