"""The importer of rosters."""

import io

import openpyxl
import pytest

from wordarcade.core.errors import ValidationError
from wordarcade.rooms.roster_file import parse_roster

PUPILS = [("Zoë Kaur", "Red"), ("Jo Li", "Blue"), ("Christopher O'Neil", "Red")]
NAMES = [(name, None) for name, _ in PUPILS]
FULL_NAMES = [(f"{first} {first}son", None) for first in ("Ann", "Ben", "Carl", "Dan", "Erik", "Finn")]


def format_lines(template, header=""):
    rows = (template.format(*name.split(), name=name, group=group) for name, group in PUPILS)
    return header + "\n".join(rows)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (format_lines("{name}"), NAMES),
        (format_lines("{name}", "Class 3B\n\n") + "\n\nTotal: 3", NAMES),
        (format_lines("1. {name} "), NAMES),
        (format_lines("**{name}**", "```\n") + "\n```", NAMES),
        ("Surname,Group\nKaur,Red", [("Kaur", "Red")]),
        (format_lines("{1}, {0}"), NAMES),
        (format_lines("{1}, {0}", "Name\n"), NAMES),
        (format_lines("{name}").replace("\n", ", "), NAMES),
        (format_lines("{name},{group}"), PUPILS),
        (format_lines("{name}, {group}"), PUPILS),
        (format_lines("{name} - {group}"), PUPILS),
        (format_lines("{name},{group}\n,\n", "Mrs Khan's owls,\n\nNAME,GROUP\n"), PUPILS),
        (format_lines("{group};{name};x", "Spelling group;Pupil name;Parent name\n"), PUPILS),
        (format_lines("7\t{1}\t{0}\t{group}", "Student ID\tSurname\tFirst name\tGroup\n"), PUPILS),
        (format_lines("{1};{0};{group}", "Nom;Prénom;Groupe\n"), PUPILS),
        (format_lines("{0},{1},{group}", "Nombre,Apellido,Grupo\n"), PUPILS),
        (format_lines('"{1}, {0}",{group}', '"Surname, Forename",Group\n'), PUPILS),
        (format_lines("{name},{group},123456", "name,group,pin\n"), PUPILS),
        ("\n".join(name.replace(" ", "\t") for name, _ in FULL_NAMES), FULL_NAMES),
        ("name,group\nAnn,Red\nBen,RED\nCy,", [("Ann", "Red"), ("Ben", "Red"), ("Cy", "")]),
        ("Ann,1\nBen,2", [("Ann", "1"), ("Ben", "2")]),
        ("name\n'=Ann\nDick", [("=Ann", None), ("Dick", None)]),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_layouts(text, expected, encoding):
    assert parse_roster(text.replace("\n", "\r\n").encode(encoding))[0] == expected


def test_workbook():
    book = openpyxl.Workbook()
    for row in (["Year 2 register"], [], [None, "Name", "Group"], *([7, *pupil] for pupil in PUPILS)):
        book.active.append(row)
    book.save(file := io.BytesIO())
    entries, warnings = parse_roster(file.getvalue())
    assert entries == PUPILS
    assert [warning.text for warning in warnings] == ["line 1 is not taken as a pupil: 'Year 2 register'."]


def test_assumed_layout_is_reported():
    (warning,) = parse_roster(b"Kaur, Zoe\nLi, Jo")[1]
    assert "a last name, a comma and a first name" in warning.text


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("name\nAnn\nBen\n\nANN", "line 5, 'ANN': Line 2 has the same name"),
        ("Ann\nChristopher Featherstone\nJ", "line 2, 'Christopher Featherstone': A name is 2 to 20 .* line 3, 'J'"),
        ("name,group\nAnn," + "x" * 31, "line 2, 'Ann': A group has up to 30"),
        ("Ann\n" * 9, "line 6, .* 3 more lines are wrong"),
        ("name\n" + "".join(f"Kid {number}\n" for number in range(1001)), "line 1002 is one pupil too many"),
        ("name,group\n", "it has no names"),
        ("", "it has no names"),
        ("%PDF-1.4", "it is a PDF"),
    ],
    ids=lambda value: value[:30],
)
def test_rejections(text, expected):
    with pytest.raises(ValidationError, match=expected):
        parse_roster(text.encode())
