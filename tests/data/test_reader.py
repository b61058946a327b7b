"""Files as people save them give the clean file's numbers, or an error that says where and why."""

import numpy as np
import pytest

import lectures_lib as ll

CLEAN = "id,estimate,se\n058875,0.02,0.015\n058876,-0.004,0.012\n"
COUNTS = "treated_successes,treated_trials,control_successes,control_trials\n"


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


Z = {80: 1.28155, 90: 1.64485, 95: 1.95996, 99: 2.57583}


@pytest.mark.parametrize(
    "header, extra, options, level",
    [
        ("Effect,lower,upper", "", {}, 95),
        ("Effect,95% CI lower,95% CI upper", "", {}, 95),
        ("Effect,90% CI lower,90% CI upper", "", {}, 90),
        ("Effect,lower_80,upper_80", "", {}, 80),
        ("Effect,Lower 2.5%,Upper 97.5%", "", {}, 95),
        ("Effect,Lower 5%,Upper 95%", "", {}, 90),
        ("Effect,q05,q95", "", {"columns": {"lower": "q05", "upper": "q95"}}, 90),
        ("Effect,lower,upper", "", {"level": 0.99}, 99),
        ("Effect,lower,upper,Confidence Level", ",90%", {}, 90),
        ("Effect,lower,upper,conf.level", ",0.99", {}, 99),
        ("Effect,lower,upper,Confidence", ",80", {}, 80),
        ("Effect,lower,upper,Confidence", ",73.2%", {}, 95),
        ("Effect,lower,upper,Confidence Level", ",73.2%", {"level": 0.9}, 90),
        (",90% confidence interval,\nEffect,lower,upper", "", {}, 90),
    ],
)
def test_an_interval_gives_the_standard_error_at_its_own_level(read, header, extra, options, level):
    table = read(f"{header}\n2,-1,5{extra}", **options)
    assert table.se[0] == pytest.approx(3 / Z[level], rel=1e-5)


def test_each_row_may_have_its_own_level(read):
    table = read("effect,lower,upper,confidence level\n2,-1,5,90\n0,-3,3,99")
    assert table.se.tolist() == pytest.approx([3 / Z[90], 3 / Z[99]], rel=1e-5)


@pytest.mark.parametrize(
    "text, options",
    [
        ("effect,lower 90,upper 95\n2,-1,5", {}),
        ("effect,lower 90,upper 90\n2,-1,5", {"level": 0.95}),
        ("effect,lower 90,upper 90,confidence level\n2,-1,5,95", {}),
        ("effect,lower,upper,confidence level\n2,-1,5,73.2", {}),
    ],
)
def test_a_level_in_doubt_is_refused(read, text, options):
    with pytest.raises(ValueError, match="level"):
        read(text, **options)


def test_named_columns_win_over_other_headings(read):
    text = "name,estimate,se,CI-,CI+,effect\na,2,9,-1,5,7"
    table = read(text, columns={"estimate": "estimate", "lower": "CI-", "upper": "CI+"})
    assert list(table) == ["name", "effect", "estimate", "se"]
    assert table.se[0] == pytest.approx(3 / Z[95], rel=1e-5)
    assert read(text, columns={"se": "effect"}).se[0] == 7
    counts = "estimate,se,won,treated_n,control_events,control_n\n9,9,30,100,20,100"
    assert read(counts, columns={"treated_successes": "won"}).estimate[0] == pytest.approx(0.1)


RATIOS = "estimate,lower,upper\n0.86,0.74,0.99\n1.02,0.89,1.17"


@pytest.mark.parametrize(
    "text, columns",
    [
        (RATIOS, None),
        ("estimate,lower,upper\n0.31,0.25,0.39\n0.45,0.33,0.61", None),
        ("estimate,se,lower,upper\n3.1,0.2,2.09,4.59\n4.5,0.15,3.35,6.04", None),
        ("estimate,se\n0.99,0.05\n1.10,0.08", None),
        ("Hazard ratio,se\n0.4,0.3", {"estimate": "Hazard ratio"}),
    ],
)
def test_what_looks_like_ratios_is_refused_until_the_scale_is_given(read, text, columns):
    with pytest.raises(ValueError, match="look like ratios.*'log ratio'.*'difference'"):
        read(text, columns=columns)
    first = float(text.splitlines()[1].split(",")[0])
    assert read(text, columns=columns, scale="difference").estimate[0] == first


def test_the_log_ratio_scale_takes_logarithms_of_ratios(read):
    table = read(RATIOS, scale="log ratio")
    assert table.estimate.tolist() == pytest.approx([-0.150823, 0.019803], abs=1e-6)
    assert table.se.tolist() == pytest.approx([0.074250, 0.069781], abs=1e-5)
    assert "log ratio" in table.attrs["scale"]
    with pytest.raises(ValueError, match="line 4.*not above 0"):
        read(RATIOS + "\n0.1,-0.1,0.3", scale="log ratio")


@pytest.mark.parametrize(
    "text",
    [
        "estimate,se\n0.45,0.15\n0.6,0.2\n0.3,0.1",
        "estimate,se\n1.2,0.2\n0.9,0.2\n-0.1,0.3",
        "estimate,lower,upper\n1.2,-0.4,2.8\n0.9,0.5,1.3",
        "estimate,lower,upper\n12,8,16\n25,11,39",
    ],
)
def test_positive_differences_are_not_taken_for_ratios(read, text):
    assert read(text).attrs["scale"] == "as in the file"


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
        ("estimate;se\n1,250;400\n950;300", ".", 1250),
        ("estimate;se\n1,250;400\n950;300", ",", 1.25),
        (COUNTS + "7.000000000000001,14,0,10", None, 0.5),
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
        ("estimate;se\n1,250;400\n950;300", "line 2, column 'estimate': '1,250' is ambiguous"),
        ("estimate\tse\n950\t300\n1.250\t400", "line 3.*ambiguous"),
        (CLEAN + "x,1e999,1", "not a number"),
        (CLEAN + "x,1_0,1", "not a number"),
        ("estimate,effect,se\n1,2,3", "more than one column for estimate"),
        ("estimate (%),se\n1,2", r"line 1 has estimate \(%\), se.*columns="),
        ("estimate,se\n", "nothing under the header"),
        ("", "header"),
        ("estimate,lower,upper\n2,1,4", "line 2.*lopsided.*log ratio"),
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
    [
        {"scale": "odds"},
        {"scale": "log ratio"},
        {"decimal": ";"},
        {"columns": {"lift": "id"}},
        {"columns": {"se": "absent"}},
        {"level": 90},
        {"hidden": True},
        {"trust": 4},
    ],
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
