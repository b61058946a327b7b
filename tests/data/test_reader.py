"""Files as people save them give the clean file's numbers, or an error that says where and why."""

import numpy as np
import pytest
from openpyxl import Workbook

import lectures_lib as ll

CLEAN = "id,estimate,se\n058875,0.02,0.015\n058876,-0.004,0.012\n"
COUNTS = "treated_successes,treated_trials,control_successes,control_trials\n"


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "history.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return ll.read_experiments(path, **options)

    return read


def workbook(folder, *sheets, formats=()):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    for cell, shown in formats:
        sheet[cell].number_format = shown
    book.save(folder / "history.xlsx")
    return folder / "history.xlsx"


def assert_clean(table):
    assert table.iloc[:, 0].tolist() == ["058875", "058876"]
    np.testing.assert_allclose(table[["estimate", "se"]], [[0.02, 0.015], [-0.004, 0.012]])


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", ";"),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " , ").replace("-", "−"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "\n\n,,\n"),
        CLEAN.replace("5\n", "5,\n").replace("2\n", "2,\n"),
        "\ufeff" + CLEAN,
        "Our tests; estimate, by term\n\n" + CLEAN,
        CLEAN.replace("id,estimate,se", " ID , Estimate,Std. Error "),
        'id,se,estimate,notes\n058875,1.5e-2,.02,"two\nlines, here"\n058876,0.012,-0.004\n',
        'id,estimate,se\n058875,"2,0 %","1,5 %"\n058876,"-0,4 %","1,2 %"',
    ],
)
def test_a_file_as_people_save_it_reads_like_the_clean_one(read, text):
    assert_clean(read(text))


def test_a_workbook_reads_as_it_shows(tmp_path):
    rows = [
        ["Tests"],
        [],
        ["Id", "Estimate", "SE"],
        [58875, 0.02, 0.015],
        ["058876", -0.004, 0.012],
    ]
    percents = [(cell, "0.0%") for cell in ("B4", "C4", "B5", "C5")]
    assert_clean(
        ll.read_experiments(workbook(tmp_path, rows, formats=[("A4", "000000"), *percents]))
    )
    with pytest.raises(ValueError, match="row 5, column 'SE'.*only some numbers have %"):
        ll.read_experiments(workbook(tmp_path, rows, formats=percents[:3]))
    with pytest.raises(ValueError, match="tables start at sheet 'Sheet1'.*sheet 'Sheet2'"):
        ll.read_experiments(workbook(tmp_path, rows, rows))
    (tmp_path / "history.xlsx").write_text(CLEAN)
    with pytest.raises(ValueError, match="not a workbook"):
        ll.read_experiments(tmp_path / "history.xlsx")


def test_an_interval_gives_the_standard_error(read):
    table = read("Effect,95% CI lower,95% CI upper\n0.02,-0.0094,0.0494")
    assert table.se[0] == pytest.approx(0.015, rel=1e-4)


@pytest.mark.parametrize("scale", ["difference", "log ratio", "arcsine"])
def test_estimates_and_standard_errors_match_a_simulation(read, scale):
    counts = np.random.default_rng(0).binomial([900, 400], [0.3, 0.2], (4000, 2))
    table = read(COUNTS + "\n".join(f"{a},900,{b},400" for a, b in counts), scale=scale)
    truth = {"difference": 0.1, "log ratio": 0.405465, "arcsine": 0.231984}[scale]
    assert table.estimate.mean() == pytest.approx(truth, rel=0.03)
    assert table.se.mean() == pytest.approx(table.estimate.std(), rel=0.04)


def test_bcg_log_ratios_come_near_the_fit_in_the_manual_of_metafor(read):
    columns = {"treated_successes": "vaccinated_cases", "treated_trials": "vaccinated_total"}
    columns["control_successes"] = "control_cases"
    table = read(ll.data.bcg().to_csv(), scale="log ratio", columns=columns)
    fit = ll.random_effects(table.estimate, table.se)
    assert [fit.tau, fit.mu, fit.mu_se] == pytest.approx([0.3132**0.5, -0.7145, 0.1798], rel=0.07)


@pytest.mark.parametrize(
    "text, decimal, estimate",
    [
        ('estimate,se\n"1,318",2', ".", 1318),
        ('estimate,se\n"1,318",2', ",", 1.318),
        ("estimate,se\n1.318,2", None, 1.318),
        ("estimate;se\n1,318;0,5", None, 1.318),
        ("estimate;se\n1.318,5;2", None, 1318.5),
        (COUNTS + "659,1.318E+03,0,10", None, 0.5),
        (COUNTS + '659,"1,318",0,10', None, 0.5),
        (COUNTS.replace(",", ";") + "659;1.318;0;1\u00a0000", None, 0.5),
    ],
)
def test_grouped_digits_and_decimal_marks(read, text, decimal, estimate):
    assert read(text, decimal=decimal).estimate[0] == estimate


@pytest.mark.parametrize(
    "content, message",
    [
        (CLEAN + "x,0.1,", "line 4, column 'se': the cell is empty. Fill"),
        (CLEAN + "x,0.1,0", "line 4, column 'se': '0' is not above 0"),
        (CLEAN + "x,nan,1", "line 4, column 'estimate': 'nan' is not a number"),
        (CLEAN + "x,2%,0.1", "line 4, column 'estimate'.*only some numbers have %"),
        (CLEAN + 'x,"1,318",2', "line 4, column 'estimate': '1,318' is ambiguous.*decimal="),
        (CLEAN + 'x,"0,5",2', "line 4.*decimal mark"),
        (CLEAN + "x,1,318,2", "line 4 has 4 cells"),
        (CLEAN + '"x,1,2\ny,1,2', "line 4 has a stray quotation mark"),
        (CLEAN + "Average,0.008,0.01", "line 4 is a summary"),
        (CLEAN + CLEAN, "line 4.*not a number"),
        ("estimate,se,notes\n1,2,\n1,318,2,", "line 3 has 4 cells"),
        ("estimate,se,visitors\n1,2,500\n1,700", "line 3 has 2 cells"),
        ("estimate;se\n1.318;2", "ambiguous"),
        ("estimate,effect,se\n1,2,3", "more than one column for estimate"),
        ("estimate (%),se\n1,2", r"line 1 has estimate \(%\), se.*columns="),
        ("estimate,se\n", "nothing under the header"),
        ("", "header"),
        ("estimate,lower,upper\n2,1,4", "line 2.*lopsided.*logarithms"),
        ("estimate,lower,upper\n2,3,1", "line 2.*not inside"),
        (COUNTS + "5,4,1,9", "line 2, column 'treated_successes'.*more than"),
        (COUNTS + "1,4,0,0", "line 2, column 'control_trials'.*arm empty"),
        (COUNTS + "0.2,4,1,9", "not a count"),
        (COUNTS + "1,4.000,1,9", "ambiguous"),
        ((CLEAN + "café,1,2").encode("cp1252"), "line 4 is not UTF-8"),
        (CLEAN.encode("utf-16"), "line 1 is not UTF-8"),
    ],
)
def test_a_faulty_file_is_refused_with_the_place_and_the_cause(read, content, message):
    with pytest.raises(ValueError, match=f"history.csv: .*{message}"):
        read(content)


@pytest.mark.parametrize(
    "options",
    [{"scale": "odds"}, {"scale": "log ratio"}, {"decimal": ";"}, {"columns": {"lift": "id"}}],
)
def test_an_option_that_cannot_apply_is_refused(read, options):
    with pytest.raises(ValueError, match=next(iter(options))):
        read(CLEAN, **options)


def test_long_files_are_read_whole_or_refused(read):
    table = read("estimate,se\n" + "".join(f"{row},1\n" for row in range(100_000)))
    assert table.estimate.tolist() == list(range(100_000))
    with pytest.raises(ValueError, match="over 250,000 lines"):
        read("estimate,se\n" + "1,1\n" * 250_000)
    with pytest.raises(ValueError, match="over 50 MB"):
        read(bytes(50_000_001))
