"""`perft`, `moves`, `show` and `variants`, and what all commands share."""

import json
import os
import sys

import pytest

import checkers
from checkers import VARIANTS
from checkers.cli import main
from checkers.cli._commands import perft as perft_command


@pytest.fixture
def output(capsys):
    def run(*arguments, status=0):
        assert main(list(map(str, arguments))) == status
        return capsys.readouterr().out

    return run


def test_perft_prints_a_table_and_the_verdict(command):
    result = command("perft", 12)
    assert (result.returncode, result.stderr) == (0, "")
    lines = result.stdout.splitlines()
    assert lines[1].split()[:2] == ["1", "7"]
    assert lines[-2] == "perft(12) = 388623673"
    assert lines[-1].startswith("This matches the published count: OEIS")


def test_perft_as_json(output):
    report = json.loads(output("perft", 12, "--routes=merged", "--json"))
    assert report["variant"] == "american"
    assert report["fen"] == checkers.Board().fen()
    assert (report["depth"], report["nodes"], report["matches"]) == (12, 388617999, True)
    assert report["seconds"] > 0


def test_perft_without_a_published_count(output):
    assert "no published count" in output("perft", 3, "--rule", "must_capture=false")


def test_a_count_that_differs_from_the_published_one_fails(output, monkeypatch):
    monkeypatch.setattr(perft_command, "published_count", lambda board, depth: (8, "a book"))
    assert "DIFFERS from the published 8: a book" in output("perft", 1, status=1)


def test_divide(output):
    assert output("perft", 2, "--divide").splitlines()[:2] == ["9-13 7", "9-14 7"]
    report = json.loads(output("perft", 4, "--divide", "--json", "--variant=russian"))
    assert sum(report["divide"].values()) == report["nodes"] == 1469


@pytest.mark.parametrize("moves", [["11-15", "22-18"], ["11-15,22-18"], ["1. 11-15 22-18"]])
def test_moves(output, moves):
    assert output("moves", "--moves", *moves) == "15x22\n"
    assert json.loads(output("moves", "--json", "--moves", *moves))["moves"] == ["15x22"]


def test_show(output):
    assert "Black wins: White has no move" in output("show", "--fen", "W:W21:B14,17")
    assert json.loads(output("show", "--variant", "russian", "--json"))["turn"] == "white"


def test_variants(output):
    assert all(name in output("variants") for name in VARIANTS)
    assert json.loads(output("variants", "--json"))["canadian"]["size"] == 12


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["perft", "-1"], "depth must be from 0 to 128"),
        (["perft", "1000"], "depth must be from 0 to 128"),
        (["perft", "0", "--divide"], "depth must be from 1"),
        (["perft", "3", "--threads", "0"], "threads must be"),
        (["perft", "3", "--hash", "999999999"], "more than this machine's"),
        (["perft", "3", "--fen", "B:W99:B1"], "square 99"),
        (["perft", "3", "--variant", "rusian"], "did you mean 'russian'"),
        (["perft", "3", "--rule", "must_captur=no"], "did you mean 'must_capture'"),
        (["moves", "--moves", "11-15 22-18 9-13"], "you must capture: 15x22"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(capsys, arguments, cause):
    assert main(arguments) == 2
    captured = capsys.readouterr()
    assert captured.out == ""
    assert cause in captured.err
    assert captured.err.count("\n") == 1


def test_ctrl_c_is_status_130(monkeypatch, capsys, tmp_path):
    def interrupted(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(perft_command, "perft", interrupted)
    assert main(["perft", "20", "--checkpoint", str(tmp_path / "count.db")]) == 130
    assert "run the same command to go on" in capsys.readouterr().err


def test_a_missing_extra_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert main(["perft", "5", "--scheduler", "tcp://127.0.0.1:0"]) == 2
    assert "fast-checkers[dask]" in capsys.readouterr().err


def test_the_version_names_the_cpu_path(command):
    assert f"CPU path: {checkers.cpu_path()}" in command("--version").stdout
    forced = command("--version", env={**os.environ, "CHECKERS_CPU": "baseline"})
    assert "CPU path: baseline" in forced.stdout
