"""HTML escaping through template strings, and caching of translated markup."""

from collections.abc import Callable
from functools import cache, lru_cache, wraps
from html import escape
from string.templatelib import Template

from wordarcade.i18n import SOURCE_LOCALE, get_locale


def render_html(template: Template) -> str:
    """Render `template`, escaping every interpolation except those with the format spec `raw`, which hold markup.

    An attribute value must be quoted unless it is a number or a class name.
    """
    html = ""
    for part in template:
        if isinstance(part, str):
            html += part
        else:
            html += part.value if part.format_spec == "raw" else escape(str(part.value))
    return html


def render_message(message: str, **markup: str) -> str:
    """Escape the translated `message`, and fill its placeholders with `markup`, which is not escaped."""
    return escape(message).format_map(markup)


@cache
def format_class_attribute(*names: str, **optional_names: bool) -> str:
    """Return ` class=...` for `names` and the true `optional_names`, whose underscores become hyphens."""
    classes = [*names, *(name.replace("_", "-") for name, is_present in optional_names.items() if is_present)]
    if len(classes) == 1:
        return render_html(t" class={classes[0]}")
    return render_html(t' class="{" ".join(classes)}"') if classes else ""


@cache
def render_start_tag(tag: str, *classes: str, **optional_classes: bool) -> str:
    return render_html(t"<{tag}{format_class_attribute(*classes, **optional_classes):raw}>")


@lru_cache(maxsize=64)
def render_list_start(class_name: str, label: str) -> str:
    """Return the start tag of a scroll container, which can take the keyboard focus."""
    return render_html(t'<div class="list {class_name}" tabindex=0 role=group aria-label="{label}">')


def localize_url(url: str, *, includes_default: bool = False) -> str:
    """Add the current locale to the query of `url`. `SOURCE_LOCALE` is added only if `includes_default`."""
    if (locale := get_locale()) == SOURCE_LOCALE and not includes_default:
        return url
    return f"{url}{'&' if '?' in url else '?'}locale={locale}"


def cache_by_locale[*Arguments, R](max_size: int) -> Callable[[Callable[[*Arguments], R]], Callable[[*Arguments], R]]:
    """Like `lru_cache`, with the current locale as part of the key. It is required for a result that is translated."""

    def decorate(function: Callable[[*Arguments], R]) -> Callable[[*Arguments], R]:
        @lru_cache(max_size)
        def call_in_locale(locale: str, arguments: tuple[*Arguments]) -> R:
            return function(*arguments)

        @wraps(function)
        def call_cached(*arguments: *Arguments) -> R:
            return call_in_locale(get_locale(), arguments)

        return call_cached

    return decorate
