"""Formats of real word lists. An expected entry is written as `word|hint|category`."""

import json

import pytest

from tests.support.drivers import run_cli
from wordarcade.core.errors import ValidationError
from wordarcade.words.importer.word_file import parse_word_list


def parse_list(text):
    words, warnings = parse_word_list(text.encode(), "list")
    return ["|".join(entry[:3]).rstrip("|") for entry in words.entries], "\n".join(warning.text for warning in warnings)


@pytest.mark.parametrize(
    ("is_html", "field", "expected"),
    [
        ("false", "list<int> &amp; more[sound:a.mp3]", "list<int> &amp; more"),
        ("true", "list&lt;int&gt;", "list<int>"),
        ("true", "<style>.card { color: red }</style>a row<script>play()</script>", "a row"),
        ("true", f"<style>{'b { margin: 0 } ' * 100}</style>Q&amp;A", "Q&A"),
        ("true", "a<!-- was <b>table</b> --> row", "a row"),
        ("true", "<span title='a > b'>a</span><div>row</div>1 < 2", "a row 1 < 2"),
        ("true", f"a row&#{'9' * 5000}", "a row"),
    ],
    ids=lambda value: value[:20],
)
def test_anki_hint_is_visible_text(is_html, field, expected):
    assert parse_list(f"#separator:tab\n#html:{is_html}\narray\t{field}\n")[0] == [f"array|{expected}"]


def test_anki_settings_may_have_blank_lines_between():
    assert parse_list("#separator:tab\n\n#deck column:1\n\nPets\tgato\tcat\n")[0] == ["gato|cat"]


PETS = ["cat|a pet", "dog|it barks"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("hanzi,pinyin,definition,chapter\n猫,māo,cat,first\n狗,gǒu,dog,first", ["猫|cat", "狗|dog"]),
        ("lesson,hanzi,english\nfirst,猫,cat\nfirst,狗,dog", ["猫|cat", "狗|dog"]),
        ("headword,short definition\ncat,a pet\ndog,it barks", PETS),
        ("ITEM,MEANING_EN\ncat,a pet\ndog,it barks", PETS),
        ("word type,vocabulary item,hint for pupils\nnoun,cat,a pet\nnoun,dog,it barks", PETS),
        ("Word:,Meaning:\ncat,a pet\ndog,it barks", PETS),
        ("Vokabeln\nDeutsch,Englisch\nTür,door\nHaus,house", ["Tür|door", "Haus|house"]),
        ("palabra\ngato\nperro", ["gato", "perro"]),
        ("term\nholiday", ["term", "holiday"]),
        ("word,riddle\ncat,a pet\ndog,it barks", PETS),
        ("no.,word,gender,riddle\n1,cat,f,a pet\n2,dog,m,it barks", PETS),
        ("noun,naming word\nverb,doing word", ["noun|naming word", "verb|doing word"]),
        ("back,espalda\nbad,malo", ["back|espalda", "bad|malo"]),
        ("baguette,French bread\nbrie,soft cheese", ["baguette|French bread", "brie|soft cheese"]),
    ],
)
def test_header_detection(text, expected):
    assert parse_list(text)[0] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cat\ta pet\tThe cat sat.\tnoun\ndog\tit barks\tWalk the dog.\tnoun", PETS),
        ("cat;a pet;le chat\ndog;it barks;le chien", PETS),
        ("cat,animals,a pet\ndog,animals,it barks", ["cat|a pet|animals", "dog|it barks|animals"]),
        (
            "cat,a pet,pets\ndog,it barks,\negg,is laid,food\njam,is sweet,",
            ["cat|a pet|pets", "dog|it barks|pets", "egg|is laid|food", "jam|is sweet|food"],
        ),
        ("gato,cat,pets\nperro,dog,pets", ["gato|cat|pets", "perro|dog|pets"]),
        ("gato,cat\nbig,large,huge,vast\nperro,dog", ["gato|cat", "big|large", "perro|dog"]),
        *((f"cat{mark}a pet\ndog{mark}it barks", PETS) for mark in ("///", "//", " @@ ", "##", ">>", " <-> ")),
    ],
)
def test_columns_without_header(text, expected):
    assert parse_list(text)[0] == expected


@pytest.mark.parametrize("index", [0, 2, 4])
@pytest.mark.parametrize("line", ["hot,warm,mild", "hot\twarm\tmild\tcool\tcold", "hot;warm;quite cool;cold"])
def test_irregular_line_is_skipped(line, index):
    words = ["oak", "elm", "ash", "yew"]
    entries, warnings = parse_list("\n".join([*words[:index], line, *words[index:]]))
    assert entries == words
    assert f"line {index + 1} is left out: it has several words" in warnings


@pytest.mark.parametrize(
    "text",
    [
        "carry\nCan you carry this?\nHe carried it.\n\ndrop\nDo not drop it.",
        "carry\nCan you carry this?",
        "to look after\nShe minds him.\nto give up\nHe stopped trying.",
        "cat\nA small furry pet.\ndog\nIt barks at night.",
        "Verbs\nrun\nI run fast\nWe run home\n\njump\nThey jump high\nFrogs can jump",
        "run\nwe like to run\njump\njump over it",
        "go\nShe went to the shop\nsee\nHe saw a red bus",
        "carry\nCarry it home.\nlift\ndrop\nDo not drop it.\npush",
    ],
)
def test_sentences_below_words_are_rejected(text):
    with pytest.raises(ValidationError, match="sentences or hints below them"):
        parse_list(text)


@pytest.mark.parametrize(
    "text", ["cat\na small furry pet\ndog\nit barks at night", "cat\na pet\n\ndog\nit barks\n\nice cream\na cold treat"]
)
def test_phrases_below_words_are_kept_with_warning(text):
    entries, warnings = parse_list(text)
    assert entries == list(filter(None, text.split("\n")))
    assert "may be a hint" in warnings


@pytest.mark.parametrize(
    "text", ["oak elm ash yew fir", "oak elm ash yew\nfir box fig bay", "Oak Elm Ash Yew Fir", "кот дом лес мир сад"]
)
def test_space_separated_words_are_rejected(text):
    with pytest.raises(ValidationError, match="with spaces between"):
        parse_list(text)


@pytest.mark.parametrize("phrase", ["let the cat out", "once in a blue moon", "better late than never"])
def test_phrase_is_not_space_separated_words(phrase):
    assert parse_list(phrase)[0] == [phrase]


@pytest.mark.parametrize(
    "words",
    [["actual", "February", "fruit", "TV", "Mrs", "guard"], ["hello", "How are you?", "I am well.", "yes", "no"]],
)
def test_mixed_plain_list_has_no_warnings(words):
    assert parse_list("\n".join(words)) == (words, "")


@pytest.mark.parametrize(
    "entry",
    [
        "echo •",
        "echo†",
        "echo *",
        "echo**",
        "echo+",
        "*echo",
        "echo²",
        "echo* (noun)",
        "echo ◆",
        "echo✱",
        "echo #",
        "echo °",
    ],
)
def test_footnote_mark_is_removed(entry):
    assert parse_list(f"1. tide\n2. {entry}\n3. reef")[0] == ["tide", "echo", "reef"]
    assert parse_list(f"word,hint\n{entry},a sound")[0] == ["echo|a sound"]


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ("big/large", "big|large"),
        ("big / large* / huge", "big|large|huge"),
        ("big, large", "big|large"),
        ("go, went, gone", "go|went|gone"),
        ("el coche; el auto", "el coche|el auto"),
        ("gelato/ice cream", "gelato|ice cream"),
        ("Lehrer, Lehrerin", "Lehrer|Lehrerin"),
        ("el/la estudiante", "el estudiante|la estudiante"),
        ("el/la profesor/a", "el profesor|la profesora"),
        ("un/une élève", "un élève|une élève"),
        ("estar listo/a", "estar listo|estar lista"),
        ("bueno, -a", "bueno|buena"),
        ("tío/a", "tío|tía"),
        ("alemán/a", "alemán|alemana"),
        ("inglés/esa", "inglés|inglesa"),
        ("petit/e", "petit|petite"),
        ("heureux/euse", "heureux|heureuse"),
        ("acteur/trice", "acteur|actrice"),
        ("sportif/ve", "sportif|sportive"),
        ("der Hund, -e", "der Hund|der Hunde"),
        ("Lehrer/in", "Lehrer|Lehrerin"),
        ("he/she", "he|she"),
        ("Mr/Mrs", "Mr|Mrs"),
        ("badger/S", "badger"),
        ("cat,", "cat"),
        ("cat /kæt/", "cat"),
        *((entry, entry) for entry in ("km/h", "100 km/h", "m/s", "AC/DC", "and/or", "open 24/7", "1,000 days")),
        *((entry, entry) for entry in ("Hello, world", "yes, please", "Thanks, dear", "ready, steady, go!")),
    ],
)
def test_alternatives(entry, expected):
    [entry] = parse_word_list(f"word\thint\n{entry}\tA hint.".encode(), "list")[0].entries
    assert "|".join(entry.forms) == expected


def test_comma_separated_words_are_not_alternatives():
    assert parse_list("oak, elm, ash")[0] == ["oak", "elm", "ash"]
    assert parse_list("yew\nfir\noak, elm, ash\nbox") == (
        ["yew", "fir", "box"],
        "line 3 is left out: it has several words.",
    )


def test_repeated_word_keeps_all_alternatives():
    [entry] = parse_word_list(b"word\nbig/large\nbig/huge", "list")[0].entries
    assert entry.forms == ("big", "large", "huge")


def test_words_command_shows_alternatives(data_directory, tmp_path):
    (path := tmp_path / "list.csv").write_text("word,hint\nlisto/a,ready\n", encoding="utf-8")
    assert "listo / lista  ready" in run_cli(data_directory, "words", path).stdout
    rows = json.loads(run_cli(data_directory, "words", path, "--json").stdout)
    assert rows == [{"word": "listo", "hint": "ready", "category": ""}]


@pytest.mark.parametrize(
    ("categories", "expected"),
    [
        (["Sea life.", "sea life", "SEA-LIFE", "sea  life:"], ["sea life"]),
        (["Unit 1", "unit1", "Unit 1.1", "Unit 11"], ["unit 1", "unit 1.1", "unit 11"]),
        (["cafés", "cafe", "C", "C++"], ["c", "c++", "cafés"]),
    ],
)
def test_category_spellings_are_merged(categories, expected):
    rows = [f"{word},{category}" for word, category in zip(["oak", "elm", "ash", "yew"], categories, strict=True)]
    assert parse_word_list("\n".join(["word,category", *rows]).encode(), "list")[0].categories == expected


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("German,English\ndas Café,coffee house\nder Hund,dog", "de"),
        ("Spanish,English\nel café,coffee", "es"),
        ("meaning,word (Swedish)\nbear,björn", "sv"),
        ("čeština;anglicky\npes;dog", "cs"),
        ("German\nder Hund\ndie Katze", "de"),
        ("Latin,English\ncanis,dog", ""),
        ("word,Spanish\ndog,perro", "en"),
        ("der Bär\ndie Tür\ndas Café\nfünf", "de"),
        ("Bär\nTür\nVarieté", "de"),
        ("Bär\nTür\nStraße\nSão Paulo", "de"),
        ("el café\nel perro", "es"),
        ("le café\nle chien", "fr"),
        ("qwerty\nselfies\nblorp\nvlogs\nyeet\npiñata", "en"),
    ],
)
def test_language_detection(text, language):
    assert parse_word_list(text.encode(), "list")[0].alphabet.language == language


def test_footnote_mark_is_no_hint():
    assert "may be a hint" not in str(parse_list("tide\necho •\nreef\ncove †\nsand")[1])
