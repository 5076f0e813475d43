"""Update, list and fill the translation catalogs: `make messages ARGS="..."`. See docs/languages.md."""

import argparse
import re
import sys

from tools.messages import catalogs
from tools.messages.checks import find_problem
from tools.messages.worksheet import apply_worksheet, format_worksheet


def build_parser():
    parser = argparse.ArgumentParser("tools.messages", description="With no command, update every catalog.")
    parser.set_defaults(run=update_catalogs, locale=None)
    commands = parser.add_subparsers()

    def add_command(name, run, description):
        command = commands.add_parser(name, help=description)
        command.add_argument("locale", choices=catalogs.TRANSLATED_LOCALES)
        command.set_defaults(run=run)
        return command

    add_command("update", update_catalogs, "merge the code's messages into one catalog, and compile it")
    listing = add_command("list", print_messages, "print the messages that are missing, outdated or invalid")
    listing.add_argument("--match", metavar="REGEX", help="instead, those whose text, translation or file matches")
    listing.add_argument("--source", action="store_true", help="with the code around each message")
    adding = add_command("add", add_translations, "read lines of KEY TRANSLATION, then update the catalog")
    adding.add_argument("file", help="or - for standard input")
    return parser


def list_unfinished_messages(catalog):
    return [message for message in catalogs.list_messages(catalog) if find_problem(message, catalog.num_plurals)]


def save_catalog(catalog):
    catalogs.write_catalog(catalog)
    unfinished_count, total = len(list_unfinished_messages(catalog)), len(catalog)
    print(f"{catalog.locale}: {unfinished_count} of {total} messages are missing, outdated or invalid")


def update_catalogs(options, template):
    if not options.locale:
        catalogs.write_template(template)
    for locale in [options.locale] if options.locale else catalogs.TRANSLATED_LOCALES:
        save_catalog(catalogs.merge_catalog(locale, template))


def print_messages(options, template):
    catalog = catalogs.merge_catalog(options.locale, template)
    if options.match is None:
        messages = list_unfinished_messages(catalog)
    else:
        messages = [message for message in catalogs.list_messages(catalog) if matches(message, options.match)]
    for line in format_worksheet(messages, includes_source=options.source):
        print(line)


def matches(message, pattern):
    texts = *catalogs.list_forms(message.id), *catalogs.list_forms(message.string), *dict(message.locations)
    return any(re.search(pattern, text) for text in texts)


def add_translations(options, template):
    catalog = catalogs.merge_catalog(options.locale, template)
    with sys.stdin if options.file == "-" else open(options.file, encoding="utf-8-sig") as file:
        errors = apply_worksheet(catalog, file)
    save_catalog(catalog)
    if errors:
        sys.exit("\n".join(["These lines were rejected:", *errors]))


if __name__ == "__main__":
    arguments = build_parser().parse_args()
    arguments.run(arguments, catalogs.extract_catalog())
