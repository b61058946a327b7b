import re

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from lectures_lib.course import student
from lectures_lib.course.chapters import SOLUTION, chapters, exercises, read
from lectures_lib.course.cli import main
from lectures_lib.course.folder import write_copies

CHAPTER = "02-bayes-theorem.ipynb"


@pytest.fixture
def folder(tmp_path):
    main(["start", str(tmp_path / "my notes"), "--no-lab"])
    return tmp_path / "my notes"


@pytest.mark.parametrize("path", chapters(), ids=lambda path: path.stem)
def test_no_solution_is_left_in_source_outputs_or_metadata(path):
    copy, found = student.student_copy(path), exercises(read(path))
    nbformat.validate(copy)
    assert not any(cell.get("outputs") or set(cell.metadata) - {"jupyter"} for cell in copy.cells)
    text = "\n".join(cell.source for cell in copy.cells)
    assert "SOLUTION" not in text
    after_the_chapter = text.partition("## Exercises")[2]
    for exercise in found:
        assert f'check("{exercise.id}"' in re.sub(r"\(\s+", "(", after_the_chapter)
        secrets = [cell.source for cell in exercise.solution]
        if exercise.answer:
            secrets += [block[2].strip() for block in SOLUTION.finditer(exercise.answer.source)]
        assert not any(secret in after_the_chapter for secret in secrets)


def test_every_link_leads_to_a_file_that_was_written(folder):
    cells = [cell for path in folder.iterdir() for cell in read(path).cells]
    text = "".join(cell.source for cell in cells if cell.cell_type == "markdown")
    links = re.findall(r"\]\((?!http|#)([^)#]+)", text)
    assert "data.ipynb" in links
    assert [link for link in links if not (folder / link).exists()] == []


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("chance_infected = ...", "chance_infected = 0.04"),
        lambda text: text.replace('"metadata": {}', '"metadata": {"tags": ["revise"]}', 1),
        lambda text: text[: len(text) // 2],
        lambda text: "",
        lambda text: "[]",
    ],
)
def test_a_changed_file_is_kept_while_the_others_are_refreshed(folder, revise, capsys, change):
    mine = change((folder / CHAPTER).read_text(encoding="utf-8"))
    (folder / CHAPTER).write_text(mine, encoding="utf-8")
    revise()
    main(["start", str(folder), "--no-lab"])
    assert (folder / CHAPTER).read_text(encoding="utf-8") == mine
    assert "Revised." in (folder / "03-conjugacy.ipynb").read_text(encoding="utf-8")
    said = capsys.readouterr().out
    assert CHAPTER in said and ("--upgrade" if mine.endswith("}\n") else "fresh copy") in said


def test_only_edits_stop_a_refresh(folder, revise):
    used = read(folder / CHAPTER)
    used.metadata |= {"language_info": {"name": "python"}, "my note": "hello"}
    for cell in used.cells:
        cell.metadata = {"trusted": True, "tags": []}
        if cell.cell_type == "code":
            cell.update(execution_count=1, outputs=[new_output("stream", text="Output")])
    used.cells.append(new_code_cell())
    nbformat.write(used, folder / CHAPTER)
    saved = (folder / CHAPTER).read_bytes()
    assert write_copies(folder)[folder / CHAPTER] == "current"
    assert (folder / CHAPTER).read_bytes() == saved
    revise()
    assert write_copies(folder)[folder / CHAPTER] == "refreshed"
    assert read(folder / CHAPTER).cells[0].source.endswith("Revised.")
    assert read(folder / CHAPTER).metadata["my note"] == "hello"


@pytest.mark.parametrize("place", [".", "drafts"])
def test_both_commands_find_the_folder_from_inside_it(folder, monkeypatch, capsys, place):
    (folder / place).mkdir(exist_ok=True)
    monkeypatch.chdir(folder / place)
    main(["start", "--no-lab"])
    main(["check"])
    said = capsys.readouterr().out
    assert f"{folder}: 0 new" in said and CHAPTER in said
    assert not list(folder.rglob("my-notebooks"))


def test_an_interrupted_run_leaves_whole_files(folder, revise, monkeypatch):
    before = (folder / CHAPTER).read_bytes()
    revise()

    def half_written(path, text, **_):
        path.write_bytes(text[:100].encode())
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(type(folder), "write_text", half_written)
        write_copies(folder)
    assert (folder / CHAPTER).read_bytes() == before
    assert write_copies(folder)[folder / CHAPTER] == "refreshed"


def test_a_file_in_place_of_the_folder_is_a_plain_error(tmp_path):
    (tmp_path / "taken").write_text("mine")
    with pytest.raises(SystemExit, match="File exists.*taken"):
        main(["start", str(tmp_path / "taken"), "--no-lab"])


def test_refresh_leaves_a_students_notebook_alone(folder):
    with pytest.raises(SystemExit, match="only for the book's own pages"):
        main(["refresh", str(folder / CHAPTER)])


@pytest.mark.parametrize(
    "sources",
    [
        ["### BEGIN SOLUTION\nx = 1", 'check("1-x", x)'],
        ["### BEGIN SOLUTION\nx = 1\n### END SOLUTION"],
        ['check("1-x", x)', "### BEGIN SOLUTION\nx = 1\n### END SOLUTION"],
    ],
)
def test_a_misplaced_solution_is_refused_and_not_handed_out(tmp_path, sources):
    prompt = new_markdown_cell("### Exercise", metadata={"tags": ["exercise"]})
    nbformat.write(new_notebook(cells=[prompt, *map(new_code_cell, sources)]), tmp_path / "a.ipynb")
    with pytest.raises(ValueError, match="solution|check"):
        student.student_copy(tmp_path / "a.ipynb")
