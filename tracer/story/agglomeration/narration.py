"""The sentences of an agglomeration."""

from collections.abc import Iterator

from tracer.methods.agglomeration.level import Level
from tracer.methods.agglomeration.records import Pair
from tracer.methods.agglomeration.tree import Tree
from tracer.story.agglomeration.dendrogram import conventions_of, scale_name
from tracer.story.agglomeration.matrix import Matrix
from tracer.story.agglomeration.workings import Workings
from tracer.story.data import about_points, about_table
from tracer.story.metrics.writers import about_geometry
from tracer.story.numbers import Numbers
from tracer.story.pieces import listed, say
from tracer.story.types import Piece, Question, Variants, Verdict

MOST_SUMMARISED = 30  # merges
MOST_NAMED = 14  # rows of a new cluster


class Narration:
    """Words the levels of one tree."""

    def __init__(self, tree: Tree, workings: Workings, digits: int | None) -> None:
        self.tree, self.label, self.costs = tree, workings.label, workings.costs
        problem, self.writer = tree.problem, workings.writer
        # Increments and distances are best when small, similarities when large.
        self.kind = (
            "ward" if problem.linkage.factor else "alike" if problem.similarities else "near"
        )
        self.scales = conventions_of(tree)
        self.heights = {scale: tree.heights(group[0]) for scale, group in self.scales.items()}
        self.numbers = {scale: Numbers(heights, digits) for scale, heights in self.heights.items()}

    def opening(self) -> Iterator[Piece]:
        """The start: the rule, and the data."""
        problem, linkage = self.tree.problem, self.tree.problem.linkage
        yield say("tree.start")
        beta = Numbers([], None).exact(linkage.beta or 0)
        yield say(f"rule.{linkage.name}", **({} if linkage.beta is None else {"beta": beta}))
        if self.writer and (not linkage.squared or problem.points is None):
            yield from self.writer.rule()
        if problem.points is not None:
            yield from about_points(problem.points)
        elif problem.measure is not None:
            yield from about_table(problem.measure.points)
        else:
            assert problem.distances is not None
            key = "tree.from_similarities" if problem.similarities else "tree.from_matrix"
            yield say(key, n=len(problem.rows))
            if linkage.squared:
                yield say(
                    "tree.read_as_squares"
                    if problem.kind == "squared"
                    else "tree.read_as_euclidean"
                )
                yield from about_geometry(problem.distances)
        if problem.rows.weighted:
            counts = linkage.name in ("ward", "average", "centroid")
            yield say("data.weighted" if counts else "tree.weights_unused")

    def heading(self, level: Level) -> Piece:
        """The level, and who joins whom."""
        return say(
            "tree.heading", level=level.number, levels=len(self.tree), **self._named(level.winner)
        )

    def sentences(self, level: Level) -> Iterator[Piece]:
        """What happens at a level, and why."""
        winner, other, margin = level.winner, level.runner_up, level.margin
        facts = {**self._named(winner), "cost": self.costs.rounded(winner.cost)}
        if other is None or margin is None:
            yield say(f"last.{self.kind}", **facts)
        else:
            rival = {**self._named(other), "cost": self.costs.rounded(other.cost)}
            gap = self.costs.gap(abs(margin))
            if level.forced:
                yield say(f"forced.{self.kind}", **facts)
            else:
                yield say(f"wins.{self.kind}", count=level.n_candidates, **facts)
            if margin > 0:
                yield say("tree.runner_up", margin=gap, **rival)
            elif margin < 0:
                yield say("tree.passed_over", margin=gap, **rival)
            elif level.n_ties == 1:
                yield say("tree.tie", **self._named(other))
            else:
                yield say("tree.ties", count=level.n_ties, **self._named(other))
            if margin == 0 and not level.forced:
                yield say("tree.tie_rule")
        members = self.tree.hierarchy.members(len(self.tree) + level.number)
        rows = self.tree.problem.rows
        halves = (self.tree.hierarchy.members(node) for node in (winner.left, winner.right))
        if other and len(members) <= MOST_NAMED and any(map(rows.abbreviated, halves)):
            yield say("tree.members", rows=listed(members, rows.label, MOST_NAMED))
        if self.tree.inversions[level.number - 1]:
            before = self.costs.rounded(self.heights["cost"][level.number - 2])
            yield say("tree.inversion", before=before)
        if len(self.scales) > 1:
            yield self._height(level.number)

    def summary(self, convention: str) -> Iterator[Piece]:
        """The merges and their heights; the last of them, for a large tree."""
        scale, children = self.tree.scale(convention), self.tree.hierarchy.children
        first = max(0, len(children) - MOST_SUMMARISED)
        yield say("tree.summary", scale=scale_name(self.tree, scale))
        for i, height in enumerate(self.numbers[scale].column(self.heights[scale][first:]), first):
            left, right = map(self.label, children[i].tolist())
            yield say("tree.summary_line", level=i + 1, left=left, right=right, height=height)

    def question(self, level: Level, matrix: Matrix, letters: dict[int, str]) -> Question | None:
        """Which two of the matrix's clusters join next? Every cheapest pair is right."""
        if level.n_candidates == 1:
            return None
        problem, best = self.tree.problem, level.cheapest(1)[0]
        limit = problem.tolerance.limit(problem.score(best.cost))
        verdicts = []
        for pair in matrix.pairs():
            facts = {**self._named(pair), "cost": self.costs.rounded(pair.cost)}
            right = bool(problem.score(pair.cost) <= limit)
            if not right:
                gap = self.costs.gap(abs(pair.cost - best.cost))
                reason = say(f"loses.{self.kind}", margin=gap, **facts)
            elif (pair.left, pair.right) == (level.winner.left, level.winner.right):
                reason = say("quiz.pair_right", **facts)
            else:
                reason = say("quiz.pair_forced" if level.forced else "quiz.pair_tied", **facts)
            verdicts.append(Verdict((str(pair.left), str(pair.right)), right, reason))
        return Question(
            say("quiz.level", level=level.number, levels=len(self.tree)),
            say(
                "quiz.which_pair"
                if len(matrix.nodes) == len(level.nodes)
                else "quiz.which_of_these"
            ),
            tuple(
                (
                    str(node),
                    f"({letters[node]}) {self.label(node)}"
                    if node in letters
                    else self.label(node),
                )
                for node in matrix.nodes
            ),
            picks=2,
            verdicts=tuple(verdicts),
        )

    def _named(self, pair: Pair) -> dict[str, Piece]:
        return {"left": self.label(pair.left), "right": self.label(pair.right)}

    def _height(self, level: int) -> Variants:
        options: dict[str, Piece] = {}
        for scale, group in self.scales.items():
            height = self.numbers[scale].rounded(self.heights[scale][level - 1])
            sentence = say("tree.height", scale=scale_name(self.tree, scale), height=height)
            options |= dict.fromkeys(group, "" if scale == "cost" else sentence)
        return Variants(options)
