"""The sandbox, driven from Python. test_jupyterlab.py drives it with a pointer."""

import numpy as np
import pytest

import tracer
from tests.examples import AWKWARD_NAMES, blobs
from tracer.apps.sandbox.setup import METHODS
from tracer.apps.sandbox.sources import shapes


def use(sandbox, tool, handle, *place):
    sandbox.controls.tool.value = tool
    sandbox.player._serve(None, {"handle": handle, "place": place}, None)


def assert_the_code_gives_what_is_shown(sandbox):
    names = {}
    exec(sandbox.controls.code.value, names)
    assert tracer.explain(names["trace"], -1) == tracer.explain(sandbox.trace, -1)
    assert names["labels"].to_dict() == sandbox.labels.to_dict()
    assert sandbox.player.trace is sandbox.trace


def groups(sandbox):
    return sorted("".join(rows) for rows in sandbox.labels.groupby(sandbox.labels).groups.values())


def test_each_shape_shows_what_its_note_says():
    chaining, tie, scales, outlier = map(
        tracer.explore, ("chaining", "tie", "unequal_scales", "outlier")
    )
    assert groups(chaining) == ["ABCDEFGHIJK", "L"]
    chaining.controls.method.value = "complete"
    assert groups(chaining) == ["ABCDEFG", "HIJKL"]

    assert tracer.explore("inversion").trace.inversions.tolist() == [False, True, False]
    assert groups(tie) == ["AB", "CD"]
    tie.controls.merge.index = 1
    assert groups(tie) == ["ABC", "D"]
    tie.controls.undo.click()
    assert groups(tie) == ["AB", "CD"]

    assert [
        event.cluster for event in tracer.explore("empty_cluster").trace.iteration(0).empty
    ] == [3]
    stuck = tracer.explore("local_optimum")
    assert stuck.trace.within > 3 * tracer.kmeans(stuck.data, 3, restarts=20).within

    assert groups(scales) == ["ABEF", "CDGH"]
    scales.controls.scaling.value = "z"
    assert groups(scales) == ["ABCD", "EFGH"]
    assert groups(outlier) == ["ABCDEFGH", "I"]
    use(outlier, "remove", "row 8", 0, 0)
    assert groups(outlier) == ["ABCD", "EFGH"]


@pytest.mark.parametrize("lang", ["en", "es"])
@pytest.mark.parametrize("source", [*shapes(), "cinema"])
def test_every_source_opens(source, lang):
    sandbox = tracer.explore(lang=lang)
    sandbox.controls.source.value = source
    assert sandbox.data.equals(tracer.explore(source).data)
    assert_the_code_gives_what_is_shown(sandbox)


@pytest.mark.parametrize("seed", range(6))
def test_after_any_run_of_changes_the_code_gives_what_is_shown(seed):
    random = np.random.default_rng(seed)
    sandbox = tracer.explore(tracer.dataset("five_points").set_axis(AWKWARD_NAMES), METHODS[-seed])
    controls = sandbox.controls
    for _ in range(25):
        menus = [controls.scaling, controls.method, controls.metric, controls.init, controls.merge]
        menu = menus[random.integers(5)]
        if menu.layout.display != "none" and not menu.disabled:
            menu.index = int(random.integers(len(menu.options)))
        controls.k.value = int(random.integers(1, 4))
        sandbox.player.step = -int(random.integers(1, 3))
        tool = controls.tool.options[random.integers(len(controls.tool.options))][1]
        if random.random() < 0.5:
            use(
                sandbox, tool, str(random.choice(["row 1", "center 0"])), *random.normal(size=2) * 9
            )
        assert_the_code_gives_what_is_shown(sandbox)


def test_the_users_table_is_never_changed():
    table = tracer.dataset("five_points")
    sandbox = tracer.explore(table)
    use(sandbox, "move", "row 0", 12.2, 6.9)
    assert sandbox.data.loc["A"].tolist() == [12, 7]
    assert table.equals(tracer.dataset("five_points"))
    sandbox.controls.source.value = "cafe"
    sandbox.controls.source.value = "own"
    assert sandbox.data.loc["A"].tolist() == [12, 7]


def test_a_drag_among_z_scores_changes_the_raw_value():
    sandbox = tracer.explore([[0, 100], [10, 200], [20, 300]])
    sandbox.controls.scaling.value = "z"
    use(sandbox, "move", "row 1", 0.5, -0.5)
    assert sandbox.data.loc[1].tolist() == [15, 150]


def test_a_change_that_cannot_be_made_is_explained_and_undone():
    sandbox = tracer.explore([[1, 5], [2, 5]], lang="es")
    before = sandbox.trace
    sandbox.controls.scaling.value = "z"
    assert "no se puede estandarizar" in sandbox.controls.note.value
    assert sandbox.controls.scaling.value == "none"
    use(sandbox, "remove", "row 0", 0, 0)
    assert "Solo hay una fila" in sandbox.controls.note.value
    sandbox._attempt(
        lambda: sandbox._upload([{"name": "a.csv", "content": b"n,x\na,1\nb,2\nc,<b>\n"}])
    )
    assert "&lt;b&gt;" in sandbox.controls.note.value
    assert sandbox.trace is before


def test_without_a_kernel_it_is_a_player_and_says_how_to_get_the_rest():
    data, _ = tracer.explore("tie")._repr_mimebundle_()
    assert data["text/html"].startswith("<p>Run this in Jupyter")
    assert "A + B: 6.32" in data["text/plain"]


def test_a_large_table_is_refused():
    with pytest.raises(tracer.InputError, match="up to 1000 rows"):
        tracer.explore(blobs(1001))
