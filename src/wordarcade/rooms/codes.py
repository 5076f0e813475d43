"""Room codes, and the parsing of room links and host links."""

import re
from random import Random

CODE_LENGTH = 6
_CODE_CHARACTERS = "CDFHJKMNPQRTVWX256789"  # no vowels, and no lookalikes of a vowel or of each other


def generate_room_code(rng: Random) -> str:
    """Return a random code that is hard to misread and spells no word."""
    while True:
        code = "".join(rng.choices(_CODE_CHARACTERS, k=CODE_LENGTH))
        if not re.search("[A-Z]{3}", code):  # three consonants in a row can be read as a word
            return code


def parse_host_key(text: str) -> str:
    """Return the key of a host link, or an empty string. Some sites add a short fragment of their own to any link."""
    match = re.search(r"#.*?(\w{16,})", text)
    return match[1] if match else ""


def parse_room_code(text: str) -> str:
    """Return the code in `text`, which may be a link, in any case or spaced. Return an empty string if it has none."""
    code = re.sub(r"[\s-]", "", re.split("[/#?]", text.rpartition("/r/")[2])[0].rstrip(".,)")).upper()
    return code if re.fullmatch(f"[A-Z0-9]{{{CODE_LENGTH}}}", code) else ""
