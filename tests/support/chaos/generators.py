"""Random text and files made of fragments that parsers and renderers mishandle."""

FRAGMENTS = [
    "",
    " ",
    "\x00",
    "\x1b[2J",
    "\u202e",
    "é",
    "ß",
    "İ",
    "ǅ",
    "ﬃ",
    "²",
    "ж",
    "李",
    "🙂",
    "\u0301",
    "'",
    '"',
    "-",
    "%s",
]
FRAGMENTS += ["{0}", "<b>", "_", "/", "?", "\t", ",", ";", "\n", "\r", "word", "1.", "\x85", "\ufeff", "a", "ab"]
COMMANDS = ["/menu", "/giveup", "/more", "/review", "/easy", "/hard", "?", "/evil", "/notes", "-ea", "+t s1"]
COMMANDS += ["/quick", "/today", "/week", "/rounds", "/prev", "/older", "t", "c", "p", "2027-01-03", "2999-01-01"]


def generate_text(rng):
    return "".join(rng.choices(FRAGMENTS, k=rng.randint(1, 4))) * rng.choice([1] * 20 + [100_000])


def generate_word_list(rng):
    """Return the bytes of a possibly invalid word list."""
    text = "".join(rng.choices([*FRAGMENTS, "cat", "\n", "\n", "hint", "Week 3"], k=rng.randint(0, 30)))
    data = bytearray(text.encode(rng.choice(["utf-8", "utf-16", "cp1252"]), "ignore"))
    data[rng.randint(0, len(data)) : 0] = rng.randbytes(rng.choice([0, 0, 0, 2]))
    return bytes(data)
