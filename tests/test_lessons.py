"""nbval runs the lessons themselves. These tests see that its check means something."""

import itertools
import json
import shutil
import subprocess
import sys

import numpy as np
import pytest

import tracer
from tests.examples import ROOT, cinema_scores

LESSONS = sorted((ROOT / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda path: path.stem)
def test_a_lesson_stores_its_results_as_text_and_nothing_else(lesson):
    notebook = json.loads(lesson.read_text(encoding="utf-8"))
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert all(cell["execution_count"] for cell in code)
    assert {
        kind for cell in code for output in cell["outputs"] for kind in output.get("data", ())
    } == {"text/plain"}
    assert "widgets" not in notebook["metadata"]


def test_nbval_fails_when_a_number_in_a_player_is_changed(tmp_path):
    text = LESSONS[0].read_text(encoding="utf-8")
    (tmp_path / "lesson.ipynb").write_text(
        text.replace("D}: 508.33", "D}: 508.34", 1), encoding="utf-8"
    )
    shutil.copy(ROOT / "notebooks" / "conftest.py", tmp_path)
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "lesson.ipynb"]
    assert b" 1 failed, " in subprocess.run(command, cwd=tmp_path, capture_output=True).stdout


def test_claims_about_moving_b():
    def level_3(x):
        points = tracer.dataset("five_points")
        points.loc["B", "x1"] = x
        return tracer.agglomerate(points).level(3).candidates().round(2)

    assert level_3(17).loc[0, ["right", "cost"]].tolist() == [("C", "D"), 150.17]
    assert level_3(16).loc[0, ["left", "cost"]].tolist() == [("A", "E"), 152.33]
    assert level_3(16).loc[1, "cost"] == 168.17


def test_claims_about_the_cinemas():
    table = tracer.dataset("cinema")
    table["spend"] = 1000 * table.pop("takings") / table.filter(like="spectators").sum(axis=1)
    published = tracer.agglomerate(cinema_scores()).cut(k=4)
    for prepared in (table, np.log(table)):
        assert tracer.agglomerate(tracer.standardize(prepared)).cut(k=4).equals(published)
    raw = tracer.agglomerate(table).cut(k=4)
    assert raw["Madrid"] == raw["La Rioja"]
    assert round(table["spectators_foreign"].var() / table.var().sum(), 2) == 0.97
    rest = tracer.agglomerate(tracer.standardize(np.sqrt(table.drop("Madrid")))).cut(k=3)
    assert rest.equals(published.drop("Madrid"))


def test_claims_about_the_coffees_starts():
    cafe = tracer.dataset("cafe")
    ends = sorted(
        round(tracer.kmeans(cafe, init_rows=pair).within, 2)
        for pair in itertools.combinations(cafe.index, 2)
    )
    assert (ends.count(13.27), ends[19], ends[-1]) == (19, 14, 22.98)
    assert [round(tracer.kmeans(cafe, k, restarts=30).within, 2) for k in (2, 3, 4)] == [
        13.27,
        8.85,
        4.61,
    ]
