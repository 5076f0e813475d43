"""Parsing of real-world word lists. An entry is written here as `word|hint|category`."""

from contextlib import suppress
from datetime import date
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from wordarcade.core.errors import ValidationError
from wordarcade.core.rounds import WordEntry
from wordarcade.core.text import strip_control_characters
from wordarcade.words.importer.encoding import EncodingError
from wordarcade.words.importer.parsing import MAX_BYTES, parse_list_data

ROWS = [("café", "Coffee, and cake", "Places"), ("ice cream", "It's cold", "food"), ("Straße", "", "Places")]
PETS = ["cat|a pet", "dog|it barks"]
SPANISH = ["gato|cat", "perro|dog"]
SHEET = "xl/worksheets/sheet1.xml"


def parse_list(data, *code_page):
    entries, warnings, *_ = parse_list_data(data.encode() if isinstance(data, str) else data, *code_page)
    return ["|".join(entry[:3]).rstrip("|") for entry in entries], [warning.text for warning in warnings]


def build_table(separator=",", header="word,hint,category", order=(0, 1, 2), before="", end="\n", margin=""):
    rows = [[f'"{row[n]}"' if separator in row[n] else row[n] for n in order] for row in ROWS]
    lines = [header.split(","), *rows] if header else rows
    return before + "".join(margin + separator.join(line) + end for line in lines)


def serialize_workbook(book):
    book.save(file := BytesIO())
    return file.getvalue()


def build_workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    return book


def build_zip(parts, method=ZIP_DEFLATED):
    with ZipFile(file := BytesIO(), "w", method) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def extract_parts(book):
    archive = ZipFile(BytesIO(serialize_workbook(book)))
    return {name: archive.read(name) for name in archive.namelist()}


PARTS = extract_parts(build_workbook(["word", "hint"], ["cat", "a pet"], ["dog", "it barks"]))


def edit_sheet_xml(old, new):
    assert old in PARTS[SHEET]
    return build_zip(PARTS | {SHEET: PARTS[SHEET].replace(old, new)})


def format_test_id(value):
    return "zip" if value[:2] == b"PK" else ascii(value)[:40]


@pytest.mark.parametrize(
    "data",
    [
        *(build_table(separator, header) for separator in ",;\t|" for header in ("", " WORD ,Hint,Category")),
        *(build_table(";").encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")),
        *(build_table(end=end) for end in ("\r\n", "\r", "\n\n", "\n,,\n", " \n")),
        build_table(header="Topic,Words,Meaning", order=(2, 0, 1)),
        build_table(header="Λέξη,ΥΠΟΔΕΙΞΗ,κατηγορία"),
        build_table(before="Spellings for Class 4, spring\n\n"),
        build_table(before="Teacher,Ms Lee,Room Two\n"),
        build_table(header="", before="Week 3,,\n"),
        build_table(header="", before="Eating out\n"),
        build_table(";", before="sep=;\n"),
        build_table(margin=","),
        build_table(header="", margin="1,"),
        build_table().replace("é", "e\u0301").replace('",', '" ,'),
        serialize_workbook(build_workbook(*ROWS)),
        serialize_workbook(
            build_workbook(
                ["Food"], [], [None, "Word", None, "Hint", "Topic"], *([None, w, None, *r] for w, *r in ROWS)
            )
        ),
    ],
    ids=format_test_id,
)
def test_table_formats_are_equivalent(data):
    assert parse_list_data(data.encode() if isinstance(data, str) else data).entries == [
        WordEntry(*row) for row in ROWS
    ]


@pytest.mark.parametrize("before", ["", "Word\n", "Spelling list\n", "Week 3:\nword\n", "Eating out\n\n", "# mine\n"])
def test_plain_list(before):
    words, _ = parse_list(f"{before}ice cream\n 2. O’Neil \nword\nWORD\ncat\n")
    assert words == ["ice cream", "O'Neil", "word", "WORD", "cat"]


@pytest.mark.parametrize(
    "words",
    [
        ["St. Lucia", "rock & roll", "MP3", "¿Dónde estás?", "zebra"],
        ["ano", "año", "cana", "caña"],
        ["мои", "мой", "чайник"],
        ["ılık"],
        ["IŞIK"],
        ["cœur"],
        ["Straße"],
        ["שלום", "מים"],
        ["पानी", "किताब", "घर", "माँ"],
        ["猫", "물", "き"],
        ["tea", "café", "piñata", "tea"],
    ],
    ids=format_test_id,
)
def test_words_are_preserved(words):
    assert parse_list("\n".join(words)) == (words, [])


@pytest.mark.parametrize(
    ("text", "entries"),
    [
        *((f"cat{mark}a pet\ndog{mark}it barks", PETS) for mark in (" - ", ": ", " = ", " – ", "—", " -> ", "|", "::")),
        (
            "cat - a pet\ndog - loyal, and barks\nowl - a bird; it hoots",
            [PETS[0], "dog|loyal, and barks", "owl|a bird; it hoots"],
        ),
        ("cat: a pet, furry\ndog: loyal, barks", ["cat|a pet, furry", "dog|loyal, barks"]),
        ("word,hint\nisland,Land, with water all round\ncat,A pet", ["island|Land, with water all round", "cat|A pet"]),
        ("word,hint\ntea,чай\nhouse,дом", ["tea|чай", "house|дом"]),
        (
            "word;translation\nschön;beautiful\nschon;already\nzählen;to count\nzahlen;to pay",
            ["schön|beautiful", "schon|already", "zählen|to count", "zahlen|to pay"],
        ),
        ("Target word,Hint\ncat,a pet\ndog,it barks", PETS),
        ("Mots;Définition\ncat;a pet\ndog;it barks", PETS),
        ("单词，提示\n猫，cat\n狗，dog", ["猫|cat", "狗|dog"]),
        ("sep=;\ncat;a pet\ndog;it barks", PETS),
        ("secret agent,a hidden clue\ncat,a pet", ["secret agent|a hidden clue", PETS[0]]),
        ("owl\nhen\nAlien: Romulus\ta film in space", ["owl", "hen", "Alien: Romulus|a film in space"]),
        ("word,hint\ncat - a pet\ndog - it barks", PETS),
        ("1.\tcat - a pet\n2.\tdog - it barks", PETS),
        ("cat,,a pet\ndog,,it barks", PETS),
        ('cat,"a\npet"\ndog,it barks', PETS),
        ('cat\t"Meow," it says\ndog\tit barks', ['cat|"Meow," it says', PETS[1]]),
        ("word,a unit of language\ncat,a pet", ["word|a unit of language", PETS[0]]),
        (
            "1. cat\n2) dog\n(3) owl\n4.hen\n5 - pig\n- ox\n• ant\nb) bee",
            ["cat", "dog", "owl", "hen", "pig", "ox", "ant", "bee"],
        ),
        ("cat\vdog\u2028o\u200bwl", ["cat", "dog", "owl"]),
        ("cat,\x1b[2Ja \x1bpet", PETS[:1]),
        ("\x1b[1;32mcat\x1b[0m,a pet\ndog,\x1b[32mit barks\x1b(B\x1b[m", PETS),
        (serialize_workbook(build_workbook(["_x001B_[32mcat_x001B_[0m", "a pet"])), PETS[:1]),
        ("cat    a pet\ndog   -   it barks", PETS),
        ("cat: ___ is a pet\ndog: it says ___", ["cat|___ is a pet", "dog|it says ___"]),
        *((word, [word]) for word in ("Priya", "word", "Words", "list", "Week")),
        ("cat - a pet, furry", ["cat|a pet, furry"]),
    ],
    ids=format_test_id,
)
def test_unambiguous_list_has_no_warnings(text, entries):
    assert parse_list(text) == (entries, [])


@pytest.mark.parametrize(
    ("text", "entries", "warning"),
    [
        ("Spanish,English\nel año,the year\nEspaña,Spain", ["el año|the year", "España|Spain"], "column 'Spanish'"),
        (
            'Russian,English\n"идти, ходить",to go\nМосква,Moscow',
            ["идти|to go", "Москва|Moscow"],
            "hints from 'English'",
        ),
        ("Español - Inglés\ngato - cat\nperro - dog", SPANISH, "line 1 is taken as a header"),
        ("pets\nSpanish,English\ngato,cat\nperro,dog", SPANISH, "line 1 is taken as a title"),
        ("Beast,Remark\ncat,a pet\ndog,it barks", PETS, "line 1 is taken as a header"),
        ("Question,Answer\na pet,cat\nit barks,dog", PETS, "line 1 is taken as a header"),
        ("Animal,Clue\ncat,a pet\ndog,it barks", PETS, "column 'Animal'"),
        ("Term,Word,Hint\nspring,cat,a pet", PETS[:1], "'Term' is not used"),
        ("No.,Word,Sentence\n1,cat,The cat sat.", ["cat|The cat sat."], "hints from 'Sentence'"),
        ("gato\tcat\nperro\tdog", SPANISH, "'cat' are taken as hints"),
        ("cat,,animals\ndog,,animals", ["cat||animals", "dog||animals"], "taken as categories"),
        ("cat, a pet\ndog, it barks", PETS, "split at its commas"),
        ("Animals\ncat\ndog", ["Animals", "cat", "dog"], "If it is a title"),
        ("word\nwork\nworld", ["work", "world"], "line 1 is taken as a header"),
        ("Name: ______\ncat\ndog", ["cat", "dog"], "line 1 is taken as a title"),
        ("Week 1: Pets\ncat\nWeek 2\nhen\nowl", ["cat", "hen", "owl"], "line 3 is left out: it looks like a heading"),
        ("word,hint\ncat,a pet\nword,hint\ndog,it barks", PETS, "line 3 is left out: it repeats the header"),
        ("word,hint\ncat,a pet,furry\ndog,it barks", PETS, "line 2 has more cells"),
        ("cat\ta pet\nthat purrs\ndog\tit barks", [PETS[0], "that purrs", PETS[1]], "line 2 has no hint"),
        (
            "laver (se)\tto wash\nporter [qch]\tto carry\nLehrer, Lehrerin\tteacher\nvoler\tto fly",
            ["laver|to wash", "porter|to carry", "Lehrer|teacher", "voler|to fly"],
            "line 2: 'porter [qch]' is taken as 'porter'",
        ),
        ("cat\nYes, please\ndog", ["cat", "Yes, please", "dog"], "line 2: 'Yes, please' is taken as one phrase"),
        ("cat-a pet\ndog-barks", ["cat-a pet", "dog-barks"], "is taken whole"),
        ("otter, badger, ferret, weasel\n", ["otter", "badger", "ferret", "weasel"], "as 4 words"),
        ("otter, sea lion, badger", ["otter", "sea lion", "badger"], "as 3 words"),
        ("cat,a pet,animals", PETS[:1], "'animals' are not used"),
        ("the 5000\nhouse 320\nwater 210", ["the", "house", "water"], "the number beside each word"),
        ("1 cat\n2 dog", ["cat", "dog"], "the number beside each word"),
        ("the\t5000\nhouse\t320", ["the", "house"], "a column of numbers"),
        *(
            (f"gato{mark}cat;perro{mark}dog; pet;", ["gato|cat", "perro|dog; pet"], "cards")
            for mark in ("\t", ",", " - ")
        ),
        (
            "#separator:tab\n#html:true\n#guid column:1\n#notetype column:2\n#tags column:5\n"
            "q7#Lm2\tBasic\tgato\tcat\tnoun\nZx9!pw\tBasic\tperro\tdog\tnoun\n",
            SPANISH,
            "Anki",
        ),
        (
            "#separator:tab\n#html:true\ngato\tcat<br>a pet\nperro\t<b>dog</b>&nbsp;\n",
            ["gato|cat a pet", "perro|dog"],
            "Anki",
        ),
        ('#separator:Semicolon\n#deck column:1\nPets;gato[sound:g.mp3];"<img src=""g.png"">cat"', SPANISH[:1], "Anki"),
        ("<b>gato</b>\tcat\nperro\tdog[sound:p.mp3]", SPANISH, "HTML"),
        ("cat\n\nI\ndog", ["cat", "dog"], "line 3 is left out: a word has at least 2 letters"),
        ("cat\nice_cream", ["cat"], "line 2 is left out: a word cannot hold '_'"),
        ("cat\ndog 🐕", ["cat"], "cannot hold '🐕'"),
        ("word,hint\ncat,a pet\n,it barks", PETS[:1], "line 3 is left out: its word is missing"),
        (f"{'a' * 30}\n{'b' * 31}", ["a" * 30], "up to 30 characters"),
        ("cat\nab" + "\u0301" * 130_000, ["cat"], "up to 30 characters"),
        (f"cat,a pet\ndog,{'x' * 201}", [PETS[0], f"dog|{'x' * 199}…"], "line 2: its hint is truncated to 200"),
        (f"word,topic\ncat,\ndog,{'x' * 31}", ["cat", f"dog||{'x' * 29}…"], "its category is truncated to 30"),
        (
            "up,down\nquestion,answer\nday,night",
            ["up|down", "question|answer", "day|night"],
            "'down' are taken as hints",
        ),
        ("Opposites:\nHot - Cold\nFront - Back\nWet - Dry", ["Hot|Cold", "Front|Back", "Wet|Dry"], "'Cold' are taken"),
        ("up,down\nfront,back", ["up|down", "front|back"], "'down' are taken as hints"),
        ("front,back\nup,down", ["up|down"], "line 1 is taken as a header"),
        ("Teacher,Ms Lee\nWord,Hint\nParis,A city", ["Paris|A city"], "line 1 is taken as a title"),
        ("• cat    • sun\n• dog    • moon", ["cat|• sun", "dog|• moon"], "'• sun' are taken as hints"),
        ("cat    dog    owl", ["cat", "dog", "owl"], "as 3 words"),
        *((f"猫{mark}cat\n狗{mark}dog", ["猫|cat", "狗|dog"], "taken as hints") for mark in "：，；、"),
        *((f"قطة{mark}cat\nكلب{mark}dog", ["قطة|cat", "كلب|dog"], "taken as hints") for mark in ("،", "، ", "؛")),
        *((mark.join(["苹果", "香蕉", "西瓜"]), ["苹果", "香蕉", "西瓜"], "as 3 words") for mark in "、，；"),
        ("1、猫：小，可爱\n2、狗：大，忠诚", ["猫|小，可爱", "狗|大，忠诚"], "taken as hints"),
        *(
            (text, text.replace("\n\n", "\n").split("\n"), warning)
            for text, warning in [
                ("Animals\ncat\ndog\n\nFood\napple\nbread", "'Food' is taken as a word"),
                ("ANIMALS\nCat\nDog\nFOOD\nApple\nBread", "'ANIMALS' is taken as a word"),
                ("Cat\nDog\nChallenge words\nRhythm", "'Challenge words' is taken as a word"),
                ("happy birthday to you", "taken whole"),
                ("otter badger ferret weasel", "one word on each line"),
            ]
        ),
        ("Name: ________  Date: ______\ncat\ndog", ["cat", "dog"], "line 1 is taken as a title"),
        ("cat\ndog\nScore: ___/10", ["cat", "dog"], "line 3 is left out"),
        ('"cat\ndog\nowl"\nhen', ["hen"], "line 1 is left out: its word's cell holds several lines"),
        ("2024\nhe/she\nthey", ["he", "they"], "line 1 is taken as a title"),
        *(
            (
                f"Week 1 | because\n{unit} | could\nWeek 2 | would",
                ["because||Week 1", "could||Week 1", "would||Week 2"],
                "as categories",
            )
            for unit in ("Week 1", "")
        ),
        ("Unit 1,cat,a pet\nUnit 2,dog,it barks", ["cat|a pet|Unit 1", "dog|it barks|Unit 2"], "as categories"),
        ("cat  dog\nsun  moon\nred", ["cat dog", "sun moon", "red"], "line 2: 'sun moon' is taken as one phrase"),
        ("Name: ____\tDate: ____\ncat\ndog", ["cat", "dog"], "line 1 is taken as a title"),
        ('cat,"a pet\ndog,"it barks"', PETS, "line 1 has a quotation mark that is never closed"),
        ("cat, dog", ["cat", "dog"], "as 2 words"),
        ("cat, ice cream", ["cat|ice cream"], "split at its commas"),
        ("question - answer", ["question|answer"], "taken as hints"),
        ("cat\n" + "x\n" * 25, ["cat"], "15 more lines are left out"),
    ],
    ids=format_test_id,
)
def test_assumptions_and_skipped_rows_are_reported(text, entries, warning):
    actual, warnings = parse_list(text)
    assert actual == entries
    assert warning in "\n".join(warnings)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("", "no words"),
        ("word,hint,category\n", "no words below its header"),
        ("123\n456\n", "no usable words; line"),
        ("Easy,Medium,Hard\nsun,garden,rhythm\ndog,pencil,sphinx\nhat,window,rhythm", "several columns of words"),
        ("Easy,Hard\nsun,garden\ndog,pencil", "several columns of words"),
        ("Week 1,Week 2\nsun,garden\ndog,pencil", "several columns of words"),
        ("word,hint,,word,hint\ncat,a pet,,dog,it barks", "several columns of words"),
        ("Word,,\notter,maple,violin\nbadger,cedar,flute", "one word on each line"),
        ("cat, dog, hen, cow\npig, owl", "one word on each line"),
        ("otter badger ferret weasel marten stoat\n", "several words with spaces between"),
        ("otter/SM\r\naloft\r\nbadger/SMDG\r\nstoat/S", "Hunspell"),
        ("cat    dog    owl\nsun    moon   star\nred    blue   green", "several words"),
        *((f"1. cat{gap}6. sun\n2. dog{gap}7. moon", "several words") for gap in ("   ", "\t")),
        ("cat    dog    owl\nsun    moon", "several words"),
        ("Week 1,cat,dog,owl\nWeek 2,sun,moon,star", "several words"),
        ("Pets:\tcat\nPets:\tdog", "head the columns"),
        (serialize_workbook(build_workbook(["cat\ndog\nowl"])), "several lines"),
        (serialize_workbook(build_workbook(["cat - a pet\ndog - it barks"])), "several lines"),
        ("cat,pet\n" * 101 + 'a","\n' * 100, "many with a quotation mark"),
        ('{\n  "words": [\n    "otter"\n  ]\n}', "JSON"),
        ('["otter", "badger"]', "JSON"),
        ('<?xml version="1.0"?>\n<words>\n  <word>otter</word>\n</words>', "XML"),
        ("<words>\n<word>otter</word>\n</words>", "XML"),
        ("<!DOCTYPE html>\n<p>otter", "HTML"),
        ("3\notter/SM\nbadger/SMDG\naloft", "Hunspell"),
        ("otter/SM\nbadger/SMDG\naloft", "Hunspell"),
        ("cat • a pet\ndog • it barks", "cannot hold '•'"),
        ("{\\rtf1 otter}", "RTF"),
        ("%PDF-1.7\n", "PDF"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", r"\.xls "),
        (build_zip({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}, 0), r"\.ods"),
        (build_zip({"word/document.xml": ""}), r"\.docx"),
        (build_zip({"list.txt": "cat"}), "ZIP file of another kind"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
        (b"caf\x81\x8d\n", "Save it as UTF-8"),
        (b"x" * (MAX_BYTES + 1), "10 MB"),
        ("cat\n" * 250_001, "250,000 lines"),
        ("," * 2_000_001, "2,000,000 cells"),
        ("cat," * 10_001, "10,000 words"),
        ("cat\n" + "x\n" * 5001, "over 5,000"),
        (serialize_workbook(build_workbook()), "'Sheet', is empty"),
        (build_zip(PARTS)[:-50], "damaged"),
        (build_zip(PARTS, ZIP_BZIP2), "damaged"),
        (edit_sheet_xml(b"</sheetData>", b'<row s="1"/>' * 200_000 + b"</sheetData>"), "unpack to 2 MB"),
        (edit_sheet_xml(b"<worksheet", b'<!DOCTYPE x [<!ENTITY a "b">]><worksheet'), "damaged"),
    ],
    ids=lambda value: format_test_id(value[:40]),
)
def test_unusable_file_is_rejected(data, cause):
    with pytest.raises(ValidationError, match=cause):
        parse_list(data)


def test_header_disambiguates_first_word():
    assert parse_list("Word\nParis\ncat") == (["Paris", "cat"], ["line 1 is taken as a header."])


def test_code_page_fallback_is_reported():
    data = "light;ışık\nwinter;kış\nrain;yağmur\n".encode("cp1254")
    assert parse_list(data, "cp1254")[0] == ["light|ışık", "winter|kış", "rain|yağmur"]
    assert all(part in parse_list(data)[1][0] for part in ("cp1252", "--encoding", "UTF-8"))


def test_encoding_warning_names_option_or_command():
    warning, other = parse_list_data("café,coffee\ntea,drink\n".encode("cp1252")).warnings
    assert (warning.suggests_encoding, other.suggests_encoding) == (True, False)
    assert warning.text.endswith("read as cp1252. If letters look wrong, give its --encoding.")
    assert warning.screen_text.endswith("read as cp1252. If letters look wrong, use /encoding.")
    assert other.screen_text == other.text


def test_cell_text_cannot_suggest_encoding():
    [warning] = parse_list_data(b"word,hint,--encoding\ncat,a pet,x\n").warnings
    assert ("--encoding" in warning.text, warning.suggests_encoding) == (True, False)


def test_encoding_error_names_option_or_prompt():
    with pytest.raises(EncodingError, match=r"or give its --encoding\.$") as caught:
        parse_list_data(b"caf\xe9", encoding="utf-8")
    assert caught.value.screen_text == "it is not text in utf-8. Save it as UTF-8, or choose its encoding."


def test_late_accent_determines_encoding():
    for encoding in ("utf-8", "cp1252"):
        assert parse_list((f"# {'x' * 300_000}\ntea\ncafé").encode(encoding))[0] == ["tea", "café"]


@given(st.text(st.characters(categories=["L"]), min_size=1), st.sampled_from(["cp1250", "cp1251", "cp1252", "cp1256"]))
@settings(deadline=None)
def test_utf8_ignores_code_page(hint, code_page):
    text = f"word,hint\ncat,{hint[:50]}"
    assert parse_list(text, code_page) == (parse_list(text.encode("utf-16"))[0], [])


def test_workbook_cell_formatting():
    book = build_workbook(
        ["Odds and ends"], ["Word", "Hint"], ["two", 2.0], ["sum", 0.1 + 0.2], [True, date(2020, 1, 2)]
    )
    book.active.merge_cells("A1:B1")
    assert parse_list(serialize_workbook(book)) == (
        ["two|2", "sum|0.3", "TRUE|2020-01-02"],
        ["line 1 is taken as a title."],
    )


def test_merged_category_fills_down():
    book = build_workbook(["Category", "Word"], ["Pets", "cat"], [None, "dog"], ["Food", "egg"], [None, "jam"])
    book.active.merge_cells("A2:A3")
    book.active.merge_cells("A4:A5")
    entries, [warning] = parse_list(serialize_workbook(book))
    assert entries == ["cat||Pets", "dog||Pets", "egg||Food", "jam||Food"]
    assert "the word above" in warning


def test_formula_uses_cached_value():
    formula = b'<row r="4"><c r="A4" t="str"><f>LOWER("OWL")</f><v>owl_x000D_</v></c></row></sheetData>'
    assert parse_list(edit_sheet_xml(b"</sheetData>", formula))[0] == [*PETS, "owl"]


def test_wrong_dimension_and_large_image_are_ignored():
    assert parse_list(edit_sheet_xml(b"A1:B3", b"A1:A1")) == (PETS, [])
    assert parse_list(build_zip(PARTS | {"xl/media/image1.png": bytes(3_000_000)})) == (PETS, [])


def test_first_visible_sheet_is_read():
    book = build_workbook(["answers"])
    book.create_sheet("Pets").append(["cat - a pet"])
    book.active = 1
    book["Sheet"].sheet_state = "hidden"
    warning = "only the sheet 'Pets' is read. To read another, save that one as CSV."
    assert parse_list(serialize_workbook(book)) == (PETS[:1], [warning])


FRAGMENTS = [
    *'\n\n\n\t,;|"#:()[]_ \r\0\x1b\u0301\u202eé猫1',
    " - ",
    "cat",
    "Word",
    "hint",
    "English",
    "Week 3",
    "1. ",
    "<br>",
]
TEXTS = st.lists(st.sampled_from([*FRAGMENTS, "#html:true\n", "#tags column:1\n"]), max_size=30).map("".join)


@given(st.lists(st.tuples(*[st.text("aé ʼﬁ\u0301\xa0.", max_size=3)] * 3), max_size=3))
@settings(deadline=None, max_examples=500)
def test_fast_path_matches_row_parser(rows):
    text = "word\thint\ttopic\ncat\t\t\n" + "".join(f"a{word}\tb{hint}\t{topic}\n" for word, hint, topic in rows)
    assert parse_list(text)[0] == parse_list(f"{text}1. dog\t\t")[0][:-1]


@st.composite
def draw_damaged_workbook(draw):
    name = draw(st.sampled_from(sorted(PARTS)))
    offset = draw(st.integers(0, len(PARTS[name])))
    return build_zip(PARTS | {name: PARTS[name][:offset] + draw(st.binary(max_size=3)) + PARTS[name][offset + 1 :]})


@given(TEXTS.map(str.encode) | st.binary() | draw_damaged_workbook())
@settings(deadline=None, max_examples=300)
def test_arbitrary_input_is_parsed_or_rejected(data):
    with suppress(ValidationError):
        entries, warnings, *_ = parse_list_data(data)
        output = "".join([*(warning.text for warning in warnings), *("".join(entry[:3]) for entry in entries)])
        assert entries and strip_control_characters(output) == output
        assert all(0 < len(entry.text) <= 30 and "_" not in entry.text for entry in entries)
