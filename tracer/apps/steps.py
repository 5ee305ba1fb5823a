"""Which steps of a story the user means."""

from tracer.data.errors import whole_number
from tracer.story.types import Story


def chosen_step(story: Story, step: int | None, default: int) -> int:
    """The step asked for, counting back if negative; or else the record's own, or a default."""
    if step is None:
        return story.focus[0] if story.focus else story.steps[default]
    return story.steps[whole_number("step", step, -len(story.steps), len(story.steps) - 1)]
