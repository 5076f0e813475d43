"""The display names of word categories."""

from wordarcade.i18n import gettext, gettext_noop

# By the name of the file in `data/LANGUAGE/packs`.
BUILTIN_CATEGORY_NAMES = {
    "actions": gettext_noop("Actions"),
    "adjectives": gettext_noop("Adjectives"),
    "animals": gettext_noop("Animals"),
    "art": gettext_noop("Art"),
    "birds": gettext_noop("Birds"),
    "body": gettext_noop("Body"),
    "bugs": gettext_noop("Bugs"),
    "buildings": gettext_noop("Buildings"),
    "celebrations": gettext_noop("Celebrations"),
    "cities": gettext_noop("Cities"),
    "clothes": gettext_noop("Clothes"),
    "countries": gettext_noop("Countries"),
    "fantasy": gettext_noop("Fantasy"),
    "feelings": gettext_noop("Feelings"),
    "food": gettext_noop("Food"),
    "fruits": gettext_noop("Fruits"),
    "games": gettext_noop("Games"),
    "history": gettext_noop("History"),
    "home": gettext_noop("Home"),
    "jobs": gettext_noop("Jobs"),
    "kitchen": gettext_noop("Kitchen"),
    "landscape": gettext_noop("Landscape"),
    "materials": gettext_noop("Materials"),
    "music": gettext_noop("Music"),
    "ocean": gettext_noop("Ocean"),
    "plants": gettext_noop("Plants"),
    "school": gettext_noop("School"),
    "science": gettext_noop("Science"),
    "shapes": gettext_noop("Shapes"),
    "space": gettext_noop("Space"),
    "specialties": gettext_noop("Regional dishes"),
    "sports": gettext_noop("Sports"),
    "technology": gettext_noop("Technology"),
    "tools": gettext_noop("Tools"),
    "transport": gettext_noop("Transport"),
    "vegetables": gettext_noop("Vegetables"),
    "weather": gettext_noop("Weather"),
}
PLACE_CATEGORIES = frozenset({"cities", "countries"})  # whose entries are all names


def get_category_name(category: str) -> str:
    """Return the translated name of a built-in `category`. Any other is a list author's text, and is capitalized."""
    name = BUILTIN_CATEGORY_NAMES.get(category)
    return gettext(name) if name else category.capitalize()
