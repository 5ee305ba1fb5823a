"""From a trace, or one of its records, to its story."""

from dataclasses import replace
from functools import singledispatch

from tracer.data.errors import InputError
from tracer.evaluate.comparison import Comparison
from tracer.methods.agglomeration.level import Level
from tracer.methods.agglomeration.tree import Tree
from tracer.methods.kmeans.iteration import Iteration
from tracer.methods.kmeans.run import Run
from tracer.story.agglomeration.teller import tell_tree
from tracer.story.comparison import tell_comparison
from tracer.story.kmeans.teller import tell_run
from tracer.story.options import Options, resolve
from tracer.story.types import Story


def tell(traced: object, options: Options | None = None) -> Story:
    """The story of anything that has one."""
    return story_of(traced, options or resolve())


@singledispatch
def story_of(traced: object, options: Options) -> Story:
    """A new kind of trace registers its story here."""
    raise InputError("no_story", kind=type(traced).__name__)


story_of.register(Tree, tell_tree)
story_of.register(Run, tell_run)


@story_of.register
def _(level: Level, options: Options) -> Story:
    return replace(tell_tree(level.tree, options), focus=range(level.number, level.number + 1))


@story_of.register
def _(iteration: Iteration, options: Options) -> Story:
    assign = 2 * iteration.number + 1
    return replace(tell_run(iteration.run, options), focus=range(assign, assign + 2))


@story_of.register
def _(comparison: Comparison, options: Options) -> Story:
    stories = [story_of(trace, replace(options, quiz=False)) for trace in comparison.traces]
    return tell_comparison(comparison, stories, options)
