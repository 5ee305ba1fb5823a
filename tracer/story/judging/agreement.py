"""The story of two partitions compared."""

import numpy as np

from tracer.evaluate.agreement import ENOUGH, Agreement
from tracer.story import charts
from tracer.story.numbers import Numbers, percent
from tracer.story.options import Options
from tracer.story.pieces import FRACTION, added, equation, say, tex, whole
from tracer.story.slides import Slide, Slideshow
from tracer.story.teller import rows_to_list
from tracer.story.types import Piece, Story, Working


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
    matching = percent(agreement.share)
    if not agreement.accepted:
        verdict = say("agreement.rejected", share=matching)
    elif largest > ENOUGH and agreement.adjusted_rand < 0.5:
        verdict = say("agreement.lopsided", share=matching, largest=percent(largest))
    else:
        verdict = say("agreement.accepted", share=matching)
    sentences = (
        verdict,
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
