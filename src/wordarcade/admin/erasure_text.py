"""What `erase` tells the owner before it asks, and afterwards."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from wordarcade.admin.name_search import NameData, RoomMember
from wordarcade.i18n import gettext, ngettext
from wordarcade.rooms.models import RoomKind
from wordarcade.ui.formatting import format_labeled_value, join_with_commas

MAX_LISTED_VALUES = 10


def describe_name_data(data: NameData) -> Iterator[str]:
    if len(data.spellings) > 1:
        yield gettext("It is spelt in these ways: {names}.", names=_format_list(data.spellings))
    if counts := list(_list_counts(data)):
        yield from ("", gettext("Outside rooms, for everyone who has played under this name:"))
        yield from (f"  {count}" for count in counts)
    if data.members:
        yield from ("", ngettext("In {count} room:", "In {count} rooms:", len(data.members)))
        yield from (f"  {_describe_member(member)}" for member in data.members)
    if len(data.members) + bool(data.run_ids or data.shared_runs or data.sheet_run_ids) > 1:
        yield ""
        yield gettext("These may be different people who share a name. ALL of them would be erased.")
        if data.members:
            yield gettext("To remove one room's pupil alone, answer no: its host can choose Remove.")
    yield ""
    yield from describe_similar_names(data)


def describe_similar_names(data: NameData) -> Iterator[str]:
    if data.similar_names:
        yield gettext("These are other names, and stay: {names}.", names=_format_list(data.similar_names))


def describe_remains(data: NameData, *, has_sheet: bool, copies: Sequence[Path], is_sqlite: bool) -> Iterator[str]:
    """Yield a line for each place that may still have the name, or a trace of its games."""
    if data.shared_runs or any(m.room_kind is not RoomKind.GROUP and not m.is_alone for m in data.members):
        yield gettext("Duels and rallies keep the other player's results, against a '?'.")
    if data.mentioning_room_codes:
        codes = _format_list(data.mentioning_room_codes)
        yield gettext("A title, word or hint has the name in these rooms: {codes}.", codes=codes)
    if data.sheet_run_ids:
        yield ngettext(
            "The sheet may still have the rows of {count} run, which this database now ignores.",
            "The sheet may still have the rows of {count} runs, which this database now ignores.",
            len(data.sheet_run_ids),
        )
    if data.sheet_run_ids or has_sheet:
        yield gettext("Delete the name's rows in the sheet: any that this database has not read yet would appear.")
        yield gettext("The sheet's version history, and other machines that use it, keep their copies.")
    for path in copies:
        yield gettext("A copy from before an upgrade may have the name. Delete it: {path}", path=path)
    yield gettext("Earlier backups still have the name, and restoring one brings it back.")
    if not is_sqlite:
        yield gettext("PostgreSQL's own log, backups and free space keep it until they are overwritten.")


def _list_counts(data: NameData) -> Iterator[str]:
    run_count, shared_count = len(data.run_ids) + len(data.shared_runs), len(data.shared_runs)
    if run_count:
        yield join_with_commas(ngettext("{count} run", "{count} runs", run_count), _format_rounds(data.round_count))
    if shared_count:
        yield ngettext("{count} duel at one keyboard", "{count} duels at one keyboard", shared_count)
    if data.daily_wins:
        yield ngettext("{count} day of a streak", "{count} days of streaks", len(data.daily_wins))
    if data.entry_keys:
        yield ngettext("a score on {count} board", "scores on {count} boards", len(data.entry_keys))
    if data.sheet_run_ids:
        yield ngettext("{count} score from the sheet", "{count} scores from the sheet", len(data.sheet_run_ids))
    if data.devices:
        yield ngettext("the name on {count} device", "the name on {count} devices", len(data.devices))
    if data.upload_devices:
        yield ngettext(
            "{count} recently uploaded file that may have the name",
            "{count} recently uploaded files that may have the name",
            len(data.upload_devices),
        )


def _describe_member(member: RoomMember) -> str:
    kind_names = {RoomKind.DUEL: gettext("Duel"), RoomKind.RALLY: gettext("Rally")}
    room = f"{member.room_code} {member.room_title or kind_names.get(member.room_kind, '')}".rstrip()
    group = gettext("group {group}", group=member.group) if member.group else ""
    return format_labeled_value(room, join_with_commas(member.name, group, _format_rounds(member.round_count)))


def _format_rounds(count: int) -> str:
    return ngettext("{count} round", "{count} rounds", count)


def _format_list(values: Collection[str]) -> str:
    return join_with_commas(*sorted(values)[:MAX_LISTED_VALUES], "..." if len(values) > MAX_LISTED_VALUES else "")
