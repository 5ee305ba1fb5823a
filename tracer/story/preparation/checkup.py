"""The story of `check_up`: a step for each kind of finding."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from tracer.evaluate.checkup import REACH, STRONG, CheckUp
from tracer.story.data import about_table
from tracer.story.metrics.writer import written
from tracer.story.numbers import Numbers, percent
from tracer.story.options import Options
from tracer.story.pieces import equation, listed, operand, say, tex
from tracer.story.preparation.pictures import variable_key, variable_marks, variable_panels
from tracer.story.teller import Teller, rows_to_list
from tracer.story.types import Detail, Frame, Number, Panel, Piece, Row, Story, Table, Working

Part = tuple[list[Piece], list[Table], list[Working]]
TOPICS = ("overview", "skewness", "outliers", "correlations", "say")
MOST_PAIRS = 45


def tell_check_up(report: CheckUp, options: Options) -> Story:
    """The story of a check-up."""
    teller = CheckUpTeller(report, options)
    summary = [frame.sentences[-1] for frame in teller.frames(range(len(TOPICS)))]
    return teller.story(say("checkup.title"), summary, len(TOPICS))


class CheckUpTeller(Teller):
    """Each step says what it looks for, and ends with what it found."""

    def __init__(self, report: CheckUp, options: Options) -> None:
        super().__init__(options)
        self.report, self.points, self.table = report, report.points, report.variables
        self.names, self.n = list(map(str, self.points.columns)), len(self.points.rows)
        self.listed = range(rows_to_list(len(self.names), self.options))
        self.plain, self.fine = Numbers([1], options.digits), Numbers([0.1], options.digits)
        self.own = [self.plain.like([np.ptp(column)]) for column in self.points.centered.T]
        self.marks = tuple(variable_marks(self.points))

    def panels(self) -> tuple[Panel, ...]:
        """Box plots, and shares of the distances."""
        return variable_panels(self.points)

    def frames(self, steps: Iterable[int]) -> Iterator[Frame]:
        """One for each topic."""
        parts = self._overview, self._skewness, self._outliers, self._correlations, self._say
        for step in steps:
            sentences, tables, workings = parts[step]()
            heading = say(f"checkup.{TOPICS[step]}")
            yield Frame(step, heading, tuple(sentences), tuple(workings), tuple(tables), self.marks)

    def _by_variable(
        self,
        caption: Piece,
        header: Iterable[Piece],
        cells: Sequence[Sequence[Piece]],
        workings: Sequence[Working | None] = (),
    ) -> Table:
        rows = []
        for j in self.listed:
            working = workings[j] if workings else None
            rows.append(
                Row(
                    (self.names[j], *cells[j]),
                    Detail((variable_key(j),), (working,) if working else ()),
                )
            )
        return Table(
            caption, (say("pair.variable"), *header), tuple(rows), len(rows) < len(self.names)
        )

    def _overview(self) -> Part:
        columns, constant = ["min", "max", "mean", "sd"], self.report.constant
        cells = [list(map(self.own[j].rounded, self.table[columns].iloc[j])) for j in self.listed]
        finding = (
            say("checkup.constant", columns=listed(constant, str))
            if len(constant)
            else say("checkup.none_constant")
        )
        table = self._by_variable(
            say("checkup.descriptives"), (say(f"checkup.{x}") for x in columns), cells
        )
        return [*about_table(self.points), finding], [table], []

    def _skewness(self) -> Part:
        ladder, skewed, n = self.report.ladder, self.report.skewed, self.n

        def working(j: int) -> Working | None:
            if np.isnan(value := self.table["skewness"].iloc[j]):
                return None
            cubes = operand(self.fine.exact(value * (n - 1) * (n - 2) / n))
            sides = (
                tex(r"\frac{n}{(n - 1) \cdot (n - 2)} \cdot \sum_i z_i^3"),
                tex(r"\frac{@n}{@a \cdot @b} \cdot @sum", n=n, a=n - 1, b=n - 2, sum=cubes),
            )
            return Working(
                say("checkup.skewness_of", column=self.names[j]),
                (equation(tex("G"), *sides, *self.plain.result(value)),),
            )

        def advice(j: int) -> Piece:
            return say(
                "checkup.try",
                column=self.names[j],
                rung=say(f"rung.{ladder.iloc[j].abs().idxmin()}"),
            )

        flagged = np.flatnonzero(self.points.columns.isin(skewed)).tolist()
        finding = (
            say("checkup.skewed", advice=listed(flagged, advice))
            if flagged
            else say("checkup.none_skewed")
        )
        workings = list(map(working, self.listed))
        rungs = ["none", *ladder.columns.drop("none")]
        cells = [written(self.plain, ladder[rungs].iloc[j].to_numpy()) for j in self.listed]
        table = self._by_variable(
            say("checkup.ladder"), (say(f"rung.{x}") for x in rungs), cells, workings
        )
        rule = say("checkup.skewness_rule", error=self.plain.rounded(self.report.skewness_se))
        return [rule, finding], [table], [w for w in workings if w][:2]

    def _outliers(self) -> Part:
        boxes, label = self.report.boxes, self.points.rows.label

        def working(j: int) -> Working:
            box, own = boxes[j], self.own[j]
            slots = {
                "a": operand(own.exact(box.lower)),
                "b": operand(own.exact(box.upper)),
                "k": self.plain.exact(REACH),
            }
            formulas = r"@a - @k \cdot (@b - @a)", r"@b + @k \cdot (@b - @a)"
            sides = zip(
                ("checkup.low_fence", "checkup.high_fence"), formulas, box.fences, strict=True
            )
            equations = tuple(
                equation(say(key), tex(latex, **slots), *own.result(fence))
                for key, latex, fence in sides
            )
            return Working(say("checkup.fences_of", column=self.names[j]), equations)

        beyond = [np.flatnonzero(box.outliers) for box in boxes]
        cells: list[list[Piece]] = [
            [
                listed(beyond[j], label, 4) if len(beyond[j]) else "",
                *map(self.own[j].rounded, (boxes[j].lower, boxes[j].median, boxes[j].upper)),
            ]
            for j in self.listed
        ]
        header = (say(f"checkup.{x}") for x in ("beyond", "lower_hinge", "median", "upper_hinge"))
        workings, rows = list(map(working, self.listed)), np.unique(np.concatenate(beyond))
        finding = (
            say("checkup.outlying", rows=listed(rows, label))
            if len(rows)
            else say("checkup.none_outlying")
        )
        return (
            [say("checkup.outliers_rule"), finding],
            [self._by_variable(say("checkup.boxes"), header, cells, workings)],
            workings[:2],
        )

    def _correlations(self) -> Part:
        r, p = self.report.correlations.to_numpy(), self.report.p_values.to_numpy()
        pairs = np.argwhere(np.triu(np.isfinite(r), 1))
        pairs = pairs[np.argsort(-np.abs(r[tuple(pairs.T)]), kind="stable")]
        strong = pairs[np.abs(r[tuple(pairs.T)]) >= STRONG]

        def named(pair: Sequence[int]) -> Piece:
            return say("checkup.with", one=self.names[pair[0]], other=self.names[pair[1]])

        def working(i: int, j: int) -> tuple[Working, ...]:
            if (rest := 1 - r[i, j] ** 2) < 1e-12:
                return ()
            slots: dict[str, Piece] = {
                "r": self.fine.exact(r[i, j]),
                "rest": self.plain.like([rest]).exact(rest),
            }
            sides = (
                tex(r"r \cdot \sqrt{\frac{n - 2}{1 - r^2}}"),
                tex(r"@r \cdot \sqrt{\frac{@df}{@rest}}", df=self.n - 2, **slots),
            )
            t = equation(
                tex("t"), *sides, *self.plain.result(r[i, j] * np.sqrt((self.n - 2) / rest))
            )
            return (Working(say("checkup.test_of", pair=named((i, j)), df=self.n - 2), (t,)),)

        shown = pairs[: max(MOST_PAIRS, self.options.top or 0)].tolist()
        rows = tuple(
            Row(
                (named((i, j)), self.fine.rounded(r[i, j]), self._p_value(p[i, j])),
                Detail((variable_key(i), variable_key(j)), working(i, j)),
                "strong" if abs(r[i, j]) >= STRONG else "",
            )
            for i, j in shown
        )
        header = say("candidates.pair"), "r", say("checkup.p_value")
        tables = (
            [Table(say("checkup.pairs"), header, rows, len(shown) < len(pairs))] if rows else []
        )
        finding = (
            say("checkup.redundant", pairs=listed(strong, named, 4))
            if len(strong)
            else say("checkup.none_redundant")
        )
        rule = say("checkup.correlations_rule", strong=self.plain.exact(STRONG))
        return [rule, finding], tables, [w for i, j in shown for w in working(i, j)][:1]

    def _p_value(self, p: float) -> Piece:
        rounded = self.fine.rounded(p)
        if float(rounded.text):
            return rounded
        return say("checkup.below", limit=Number(f"{10.0**-self.fine.digits:.{self.fine.digits}f}"))

    def _say(self) -> Part:
        shares, variances = self.table["share"].to_numpy(), self.table["sd"].to_numpy() ** 2
        total, dominant = (
            self.plain.like([variances.sum()]).exact(variances.sum()),
            self.report.dominant,
        )
        numbers = [self.plain.like([variance]) for variance in variances]

        def working(j: int) -> Working:
            sides = (
                tex(r"\frac{s_j^2}{\sum_k s_k^2}"),
                tex(r"\frac{@own}{@all}", own=numbers[j].exact(variances[j]), all=total),
            )
            share = equation(say("checkup.share"), *sides, *self.fine.result(shares[j]))
            return Working(say("checkup.share_of", column=self.names[j]), (share,))

        cells: list[list[Piece]] = [
            [numbers[j].rounded(variances[j]), say("common.percent", value=percent(shares[j]))]
            for j in self.listed
        ]
        header, workings = (
            (say("checkup.variance"), say("checkup.share")),
            [working(j) for j in self.listed if shares.any()],
        )
        finding = say("checkup.none_dominant")
        if len(dominant):
            finding = say("checkup.dominant", column=str(dominant[0]), share=percent(shares.max()))
        table = self._by_variable(say("variables.shares"), header, cells, workings)
        return (
            [say("checkup.say_rule"), finding],
            [table],
            [working(int(shares.argmax()))] if workings else [],
        )
