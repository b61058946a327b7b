"""A reader can change a chapter's inputs and run it again, and what comes after follows them."""

import ast
import dis

import pytest
from changed_inputs import (
    all_inputs,
    assigned,
    changed_copy,
    explorers,
    inputs,
    outputs,
    run,
    warnings,
)
from scipy import stats

from lectures_lib.course.chapters import chapters, read, tags
from lectures_lib.course.student import student_copy

each_chapter = pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)


def code(path):
    return [cell.source for cell in student_copy(path).cells if cell.cell_type == "code"]


@each_chapter
def test_each_input_is_visible_and_is_assigned_once(path):
    assert inputs(path)
    for cell in read(path).cells:
        if names := cell.metadata.get("vary"):
            assert "hide-input" not in tags(cell)
            assert set(names) <= set(assigned(cell.source))
    steps = [step for source in code(path) for step in dis.get_instructions(source)]
    stored = [step.argval for step in steps if step.opname == "STORE_NAME"]
    assert [name for name in inputs(path) if stored.count(name) != 1] == []


@each_chapter
def test_a_copy_holds_no_assertion(path):
    nodes = [node for source in code(path) for node in ast.walk(ast.parse(source))]
    assert [ast.unparse(node) for node in nodes if isinstance(node, ast.Assert)] == []


@each_chapter
def test_a_chapter_runs_with_lower_and_higher_inputs_and_a_readout_follows(path):
    lower, higher = (run(changed_copy(path, all_inputs(path, way))) for way in ["lower", "higher"])
    assert warnings(lower) + warnings(higher) == []
    # Only like settings are compared, since a slider's start may follow an input too.
    assert any(
        low[setting]["readout"] != high[setting]["readout"]
        for low, high in zip(explorers(lower), explorers(higher), strict=True)
        for setting in low.keys() & high.keys()
    )


def test_chapter_3_follows_a_smaller_count_and_its_explorers_follow_the_cells_above():
    values = {"successes": 30, "data_rate": 0.9, "estimate": 0.04, "prior_sd": 0.02, "cost": 4000}
    notebook = run(changed_copy(chapters()[2], values))
    printed = "".join(output.get("text", "") for output in outputs(notebook))
    assert f"by formula: {stats.beta.sf(0.03, 2 + 30, 98 + 1288):.5f}" in printed
    assert f"Beta(31, 1289) has mean {31 / 1320:.3%}" in printed
    assert f"SD by formula:           {stats.betabinom.std(5000, 31, 1289):.1f}" in printed
    assert "Chance of 30 or more" in printed

    rate, effect = (next(iter(states.values()))["readout"] for states in explorers(notebook))
    assert rate.startswith("Beta(4, 16) and 9 of 10 give Beta(13, 17).")
    # The weight is 20² / (20² + 15²), and 400,000 × 0.64 × 0.04 − 4,000 is 6,240.
    assert effect == (
        "The data have weight 0.64. The posterior has mean 0.0256 and SD 0.0120; "
        "at that mean, rolling out gains $6,240."
    )
