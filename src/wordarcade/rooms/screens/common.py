"""Text and prompts that several room screens share."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from copy import replace

from wordarcade.core.errors import ValidationError
from wordarcade.core.names import get_visual_name_key
from wordarcade.i18n import gettext, ngettext
from wordarcade.rooms.labels import format_room_title
from wordarcade.rooms.models import Member, sort_by_name
from wordarcade.ui.blocks import PLAYER_ANSWER_PREFIX, Page, Prompt
from wordarcade.ui.flow import Flow
from wordarcade.ui.prompts import Option, build_prompt_page, normalize_answer, number_options, parse_option, pause

MAX_MEMBER_CHOICES = 60  # in a larger room, a name is typed


def format_member_count(count: int) -> str:
    return ngettext("{count} player", "{count} players", count)


def get_private_status() -> str:
    """Return the status of a page that shows words or a host key."""
    return gettext("not for the projector")


def build_room_page(code: str, question: str) -> Page:
    return build_prompt_page(format_room_title(code), question)


def show_private_page(page: Page, *, prompt_id: str) -> Flow[None]:
    """Show `page`, marked as private, until the host presses Enter."""
    yield from pause(replace(page, status=get_private_status()), gettext("Press Enter to go back"), prompt_id=prompt_id)


def build_member_prompt(page: Page, members: Sequence[Member], *, prompt_id: str) -> Prompt:
    """Return a prompt for one of `members`, whose answer `parse_member` reads."""
    choices = number_options(_build_member_options(members))
    return Prompt(page, gettext("Name"), choices, accepts_text=True, prompt_id=prompt_id)


def parse_member(members: Sequence[Member], answer: str) -> Member:
    """Return the member with the name or number `answer`. Accents may be omitted unless they distinguish two names."""
    member_by_id = {member.id: member for member in members}
    for get_key in (get_visual_name_key, normalize_answer):
        key = get_key(answer)
        if len(matches := [member for member in members if get_key(member.name) == key]) == 1:
            return matches[0]
    if answer.strip().isdecimal():
        with suppress(ValidationError):
            return member_by_id[parse_option(_build_member_options(members), answer)]
    raise ValidationError(gettext("That name is not on the list."))


def _build_member_options(members: Sequence[Member]) -> list[Option[str]]:
    listed_members = sort_by_name(members) if len(members) <= MAX_MEMBER_CHOICES else []
    return [Option(member.id, member.name) for member in listed_members]


def parse_option_or_member[T](options: Sequence[Option[T]], members: Iterable[Member], answer: str) -> T | Member:
    """Return the value of the option, or else the member, that `answer` names. Raise `ValidationError` if neither.

    A tap on a name sends it with `PLAYER_ANSWER_PREFIX`, so that a member named like an option can be selected.
    """
    with suppress(ValidationError):
        return parse_option(options, answer)
    member_by_name_key = {get_visual_name_key(member.name): member for member in members}
    for name in (answer.strip().removeprefix(PLAYER_ANSWER_PREFIX), answer.strip()):
        if member := member_by_name_key.get(get_visual_name_key(name)):
            return member
    raise ValidationError(gettext("Choose a number from 1 to {last}, or type a player's name.", last=len(options)))
