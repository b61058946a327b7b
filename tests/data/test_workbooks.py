"""A workbook reads as it shows, and nothing in it is dropped or added without a word."""

import numpy as np
import pytest
from openpyxl import Workbook

import lectures_lib as ll

ROWS = [["Id", "Estimate", "SE"], [58875, 0.02, 0.015], ["058876", -0.004, 0.012]]
NUMBERS = [[0.02, 0.015], [-0.004, 0.012]]


def workbook(*sheets, **formats):
    """A sheet for each list of rows, with a number format for each named column of the first."""
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for column, shown in formats.items():
        for cell in book.worksheets[0][column]:
            cell.number_format = shown
    return book


@pytest.fixture
def read(tmp_path):
    def read(book, **options):
        book.save(tmp_path / "history.xlsx")
        return ll.read_experiments(tmp_path / "history.xlsx", **options)

    return read


def assert_numbers(table, numbers=NUMBERS):
    np.testing.assert_allclose(table[["estimate", "se"]], numbers)


@pytest.mark.parametrize("estimate", ["General", "0.0%", "0.0%;(0.0%)", "0.0%_)", '0.0" pts"'])
@pytest.mark.parametrize("se", ["General", "0.00%"])
def test_a_format_does_not_change_a_stored_fraction(read, estimate, se):
    table = read(workbook([["Tests"], [], *ROWS], A="000000", B=estimate, C=se))
    assert table.Id.tolist() == ["058875", "058876"]
    assert_numbers(table)


@pytest.mark.parametrize("shown", ['0.0"%"', r"0.0\%", '0.0" %"'])
def test_a_percent_sign_that_is_only_for_show_still_means_percent(read, shown):
    rows = [["estimate", "se"], [2, 1.5], [-0.4, 1.2]]
    assert_numbers(read(workbook(rows, A=shown, B=shown)))
    with pytest.raises(ValueError, match="only some numbers have %"):
        read(workbook(rows, A=shown))


def test_percentages_beside_an_se_typed_in_points_are_refused(read):
    with pytest.raises(ValueError, match="row 2, column 'se'.*only some numbers have %"):
        read(workbook([["estimate", "se"], [0.02, 1.5], [-0.004, 1.2]], A="0.0%"))


def test_only_text_has_a_decimal_mark(read):
    book = workbook([["estimate", "se"], [1.318, 2], ["-0,5", 2.125]])
    assert_numbers(read(book), [[1.318, 2], [-0.5, 2.125]])
    assert_numbers(read(book, decimal=","), [[1.318, 2], [-0.5, 2.125]])
    with pytest.raises(ValueError, match="ambiguous"):
        read(workbook([["estimate", "se"], ["1.250", 400], [950, 300]]))


def test_a_computed_count_is_a_count(read):
    header = ["treated_events", "treated_n", "control_events", "control_n"]
    assert read(workbook([header, [0.07 * 100, 100, 5, 100]])).estimate[0] == pytest.approx(0.02)


def test_formulas_with_no_stored_values_are_refused(read):
    with pytest.raises(ValueError, match="row 4, column 'Estimate'.*no stored value.*save"):
        read(workbook([*ROWS, ["=A2+2", "=B2*2", "=C2*2"]]))


def test_a_second_table_is_refused_unless_its_sheet_is_hidden(read):
    book = workbook(ROWS[:2], ROWS)
    with pytest.raises(ValueError, match="tables start at sheet 'Sheet'.*sheet 'Sheet1'"):
        read(book)
    book.active, book["Sheet"].sheet_state = 1, "hidden"
    assert_numbers(read(book))


def test_the_reader_chooses_what_becomes_of_hidden_rows(read):
    book = workbook(ROWS)
    book.active.row_dimensions[2].hidden = True
    with pytest.raises(ValueError, match="row 2 is hidden.*hidden='read' or hidden='skip'"):
        read(book)
    assert_numbers(read(book, hidden="read"))
    assert_numbers(read(book, hidden="skip"), NUMBERS[1:])


def test_a_renamed_file_is_not_a_workbook(tmp_path):
    (tmp_path / "history.xlsx").write_text("estimate,se\n1,2")
    with pytest.raises(ValueError, match="not a workbook"):
        ll.read_experiments(tmp_path / "history.xlsx")
