"""The stories of a silhouette, of two partitions' agreement, and of stability."""

from functools import partial

import numpy as np
import pandas as pd

from tracer.evaluate.agreement import Agreement
from tracer.evaluate.silhouette import Silhouette, Width, widths_of
from tracer.evaluate.stability import STABLE, Stability
from tracer.story import charts
from tracer.story.numbers import Numbers, percent
from tracer.story.options import Options
from tracer.story.pieces import added, equation, listed, say, tex, whole
from tracer.story.preparation.pictures import box_plots
from tracer.story.slides import Slide, Slides, Slideshow
from tracer.story.teller import rows_to_list
from tracer.story.types import Axis, Panel, Piece, Story, Working

FRACTION = r"\frac{@a}{@b}"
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
        order = order[np.linspace(0, len(order) - 1, min(len(order), MOST_BARS)).astype(np.intp)]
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


def agreement_slide(agreement: Agreement, options: Options) -> Slide:
    """The cross-table, the matched share and the adjusted Rand index."""
    table, fine = agreement.crosstab, Numbers([0.5], options.digits)
    counts, (both, first, second, every) = table.to_numpy(), agreement.pairs
    matched = np.zeros(len(counts))
    for i, j in agreement.matched:
        matched[i] = counts[i, j]
    terms = added(agreement.matched, lambda cell: whole(counts[cell]))
    share = equation(
        say("agreement.share"),
        tex(FRACTION, a=terms, b=int(counts.sum())),
        *fine.result(agreement.share),
    )
    chance = first * second / (every or 1)
    slots: dict[str, Piece | int] = {
        "both": both,
        "first": first,
        "second": second,
        "e": fine.exact(chance),
    }
    rand = [
        equation(
            tex("E"),
            tex(r"\frac{A \cdot B}{N}"),
            tex(r"\frac{@a \cdot @b}{@n}", a=first, b=second, n=every or 1),
            *fine.like([chance]).result(chance),
        )
    ]
    sides = [
        tex(r"\frac{C - E}{\frac{A + B}{2} - E}"),
        tex(r"\frac{@both - @e}{\frac{@first + @second}{2} - @e}", **slots),
    ]
    rand.append(
        equation(
            "ARI",
            *(sides if first + second != 2 * chance else []),
            *fine.result(agreement.adjusted_rand),
        )
    )
    x = charts.across(table.index[:25], say("agreement.first"))
    kept = (100 * matched / counts.sum(axis=1))[:25]
    panels = (
        charts.heat("cross", say("agreement.crosstab"), table, fine),
        charts.bars(
            "kept", say("agreement.kept"), x, "%", kept, range(1, len(kept) + 1), rules=[70]
        ),
    )
    largest = max(counts.sum(axis=0).max(), counts.sum(axis=1).max()) / counts.sum()
    verdict = "accepted" if agreement.accepted else "rejected"
    if agreement.accepted and largest > 0.7 and agreement.adjusted_rand < 0.5:
        verdict = "lopsided"
    share_of_rows = percent(agreement.share)
    sentences = (
        say("agreement.lopsided", share=share_of_rows, largest=percent(largest))
        if verdict == "lopsided"
        else say(f"agreement.{verdict}", share=share_of_rows),
        say("agreement.rand", value=fine.rounded(agreement.adjusted_rand)),
    )
    workings = (
        Working(say("agreement.share_of"), (share,)),
        Working(say("agreement.rand_of"), tuple(rand)),
    )
    cross = charts.tabulated(
        say("agreement.crosstab"), table, rows_to_list(len(table), options), None, key="kept"
    )
    return Slide(say("agreement.heading"), sentences, panels, (cross,), workings)


def tell_agreement(agreement: Agreement, options: Options) -> Story:
    """One step."""
    slide = agreement_slide(agreement, options)
    return Slideshow([lambda: slide], options).told(say("agreement.title"), slide.sentences)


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
