"""Build the dictionary, the grades and any missing calendar of the languages in the arguments, or of all."""

import sys

from tools.build_words.calendars import format_calendars
from tools.build_words.dictionary_files import write_dictionary
from tools.build_words.grades import format_grades
from wordarcade.words.builtin_data import DATA_DIRECTORY
from wordarcade.words.languages import LANGUAGES
lazy from tools.build_words import corpus, scowl


def build_language(code: str) -> None:
    directory = DATA_DIRECTORY / code
    if code == "en":
        write_dictionary(code, scowl.build_dictionary())
        (directory / "loanwords.txt").write_text(scowl.format_loanwords(), "utf-8")
    else:
        write_dictionary(code, corpus.build_dictionary(LANGUAGES[code]))
    (directory / "grades.tsv").write_text(format_grades(code), "utf-8")
    if not (calendar_path := directory / "calendar.tsv").exists():  # a published calendar must never change
        calendar_path.write_text(format_calendars(code), "utf-8")


if __name__ == "__main__":
    codes = sys.argv[1:] or list(LANGUAGES)
    if unknown_codes := set(codes) - set(LANGUAGES):
        sys.exit(f"Expected languages among {', '.join(LANGUAGES)}, got {', '.join(sorted(unknown_codes))}")
    for code in codes:
        build_language(code)
