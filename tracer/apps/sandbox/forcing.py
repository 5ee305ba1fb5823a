"""Overruling a tree: which other merges are on offer, and what taking one costs."""

from collections.abc import Hashable
from dataclasses import replace

from tracer.apps.sandbox.setup import Setup
from tracer.methods.agglomeration.tree import Tree
from tracer.story.numbers import Numbers
from tracer.story.pieces import say
from tracer.story.types import Piece

MOST_OFFERED = 30
Names = tuple[Hashable, Hashable]  # a row of each cluster


def merges_on_offer(tree: Tree, step: int, digits: int | None) -> list[tuple[Piece, Names]]:
    """The merge made at a step, and then the cheapest others."""
    if step == 0:
        return []
    level, costs = tree.level(step), Numbers(tree.heights(), digits)
    made = level.winner
    others = [
        p for p in level.cheapest(MOST_OFFERED) if (p.left, p.right) != (made.left, made.right)
    ]
    offers: list[tuple[Piece, Names]] = []
    for pair in (made, *others):
        key = (
            "sandbox.tied_pair"
            if pair is not made and level.ties_with_winner(pair)
            else "sandbox.pair"
        )
        left, right = tree.node_label(pair.left), tree.node_label(pair.right)
        one, other = tree.problem.rows.named(tree.hierarchy.first_rows[[pair.left, pair.right]])
        offers.append(
            (say(key, left=left, right=right, cost=costs.rounded(pair.cost)), (one, other))
        )
    return offers


def forced(setup: Setup, level: int, pair: Names) -> Setup:
    """Force a pair at a level. Later levels go back to the rule, as their clusters may change."""
    earlier = {number: names for number, names in setup.force.items() if number < level}
    return replace(setup, force=earlier | {level: pair})


def price_of_forcing(setup: Setup, tree: Tree, digits: int | None) -> Piece:
    """The inertia within k clusters, with the forced merges and without."""
    free, merges = replace(setup, force={}).run(), len(tree.names) - setup.k
    assert isinstance(free, Tree) and free.increments is not None and tree.increments is not None
    ours, theirs = Numbers(free.increments, digits).column(
        increments[:merges].sum() for increments in (tree.increments, free.increments)
    )
    return say("sandbox.price", k=setup.k, forced=ours, free=theirs)
