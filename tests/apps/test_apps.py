"""`plot`, `save` and `show`, short of a browser."""

import json
from pathlib import Path

import pytest
from matplotlib.text import Text

import tracer
from tests.examples import AWKWARD_NAMES, blobs, cinema_scores, coffees, five_points


def texts(figure):
    return [text.get_text() for text in figure.findobj(Text)]


def test_the_tree_grows_beside_the_points():
    for step in range(5):
        tree = tracer.plot(five_points(), step).axes[1]
        heights = {
            round(max(line.get_ydata()), 2) for line in tree.lines if len(line.get_ydata()) == 4
        }
        assert sorted(heights) == [12.5, 25, 104.17, 508.33][:step]


def test_a_projection_is_marked_as_one_and_its_labels_do_not_overlap():
    figure = tracer.plot(tracer.agglomerate(cinema_scores()))
    assert "First principal plane: 88.2% of the inertia" in texts(figure)
    figure.draw_without_rendering()
    boxes = [text.get_window_extent().padded(-1) for text in figure.axes[0].texts]
    assert len(boxes) == 17
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * 17


def test_without_coordinates_the_matrix_is_drawn():
    tree = tracer.agglomerate(tracer.read_distances([[9], [3, 7]], names=list("abc")), "single")
    assert {"The matrix before the merge", "9", "3", "7"} <= set(texts(tracer.plot(tree, 1)))


def test_a_record_is_drawn_at_its_own_step():
    assert "Iteración 1: asignar las filas" in texts(tracer.plot(coffees().iteration(1), lang="es"))


def test_labels_stay_text_in_figures_and_explanations(folder):
    tree = five_points(names=[*AWKWARD_NAMES[:4], r"$\broken$"])
    assert [name for name in AWKWARD_NAMES[:4] if name not in tracer.explain(tree)] == []
    assert "\\x1b[2J b" in tracer.explain(tracer.agglomerate([1, 2], names=["\x1b[2J\nb", "c"]))
    assert set(AWKWARD_NAMES[:4]) <= set(texts(tracer.plot(tree)))
    assert (
        tracer.save(tree, folder / "tree.png").stat().st_size > 0
    )  # as mathematics it would raise


@pytest.mark.parametrize(
    "name, start",
    [("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.svg", b"<?xml"), ("a.html", b"<!doctype")],
)
def test_save_goes_by_the_extension(folder, name, start):
    assert tracer.save(coffees(), folder / name).read_bytes().startswith(start)


def test_a_locked_file_is_left_whole(folder, monkeypatch):
    def locked(self, target):
        raise PermissionError(13, "Permission denied")

    (folder / "tree.html").write_text("last week's", encoding="utf-8")
    monkeypatch.setattr(Path, "replace", locked)
    with pytest.raises(tracer.InputError, match="Close it if another program has it open"):
        tracer.save(five_points(), folder / "tree.html")
    assert [file.read_text(encoding="utf-8") for file in folder.iterdir()] == ["last week's"]


@pytest.mark.parametrize(
    "rows, limit", [(tracer.dataset("five_points"), 250_000), (blobs(150, 4), 1_500_000)]
)
def test_a_saved_page_is_small(folder, rows, limit):
    assert (
        tracer.save(tracer.agglomerate(rows), folder / "tree.html", quiz=True).stat().st_size
        < limit
    )


def test_the_step_trait_is_checked():
    player = tracer.show(five_points())
    player.step = -1
    assert player.step == 4
    with pytest.raises(tracer.InputError):
        player.step = 5


def test_a_player_can_change_its_trace():
    player = tracer.show(five_points(), step=-1)
    player.trace = coffees()
    assert player.step == 8
    assert "Centre 2: (1.23, 0.25)" in repr(player)


def test_a_player_has_html_for_where_there_is_no_kernel():
    data, _ = tracer.show(five_points())._repr_mimebundle_()
    assert "508.33" in data["text/plain"]
    assert "<script" in data["text/html"]
    assert json.dumps(data)


def test_only_traces_can_be_shown():
    with pytest.raises(tracer.InputError, match="no steps to show in this DataFrame"):
        tracer.show(tracer.dataset("cafe"))
