import csv
from pathlib import Path


def read_table(name):
    lines = (Path(__file__).parents[1] / "data" / name).read_text("utf-8").splitlines()
    return list(csv.DictReader((line for line in lines if line[0] != "#"), delimiter="\t"))
