"""The prompts for a word set's title and date."""

from datetime import date, timedelta
from functools import partial

from wordarcade.core.errors import ValidationError
from wordarcade.i18n import gettext
from wordarcade.rooms.set_labels import parse_set_date, parse_set_title
from wordarcade.ui.blocks import Choice, Prompt, Text
from wordarcade.ui.dates import format_date
from wordarcade.ui.flow import Flow
from wordarcade.ui.prompts import build_prompt_page, prompt_for_value


def prompt_for_set_title(page_title: str, current: str) -> Flow[str]:
    def parse_answer(answer: str) -> str:
        if answer.strip().startswith("/"):
            raise ValidationError(gettext("Type a title, such as Week 3."))
        return parse_set_title(answer)

    page = build_prompt_page(page_title, gettext("What is this set called? Players see its title too."))
    notice = Text(gettext("Press Enter to keep: {text}", text=current) if current else "", "quiet")
    prompt = Prompt(page, gettext("Title"), default=current, prompt_id="set.title")
    return prompt_for_value(prompt.with_notice(notice), parse_answer)


def prompt_for_set_date(page_title: str, current: date | None, today: date) -> Flow[date]:
    default, monday = current or today, today - timedelta(today.weekday())
    label_by_date = {
        monday: gettext("This week's Monday"),
        today: gettext("Today"),
        monday + timedelta(weeks=1): gettext("Next Monday"),
    }
    choices = [Choice(day.isoformat(), label) for day, label in label_by_date.items()]
    page = build_prompt_page(page_title, gettext("Which date? Choose, or type it as YYYY-MM-DD."))
    notice = Text(gettext("Press Enter to keep: {text}", text=format_date(default)), "quiet")
    prompt = Prompt(page, gettext("Date"), choices, default.isoformat(), accepts_text=True, prompt_id="set.date")
    return prompt_for_value(prompt.with_notice(notice), partial(parse_set_date, today=today))
