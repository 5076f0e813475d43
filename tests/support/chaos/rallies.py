"""Two friends with two tabs each, and a stranger, who answer at random in one rally."""

import re
from itertools import pairwise, product
from random import Random

from tests.support.chaos.generators import generate_text
from tests.support.chaos.random_player import check_front_ends
from tests.support.chaos.rooms import SimulatedTab
from tests.support.drivers import create_app_context
from wordarcade.ui.flow import ROOM_UPDATED
from wordarcade.ui.resume_token import MENU_TOKEN, parse_resume_token

SECRET_PREFIX = "zq"  # no page has such a word, so on a screen it can only have come from a player


def play_random_rally(database, step_count, seed):
    """Check every prompt for leaked secrets, and the score at the end. Return the number of finished turns."""

    def fetch_rows(query):
        with database.transaction() as sql:
            return sql.execute(query).fetchall()

    def choose_answer(tab):
        prompt = tab.driver.prompt
        answers_by_id = {"rally.typo": ["Keep it"], "rally.delete": ["n"], "rally.name": [""]}
        if prompt.prompt_id == "rally.word":
            device_by_secret[secret := next(secrets)] = tab.device
            return secret
        if prompt.prompt_id == "round.guess":
            open_secrets = [secret for (secret,) in fetch_rows("SELECT secret FROM rounds WHERE won IS NULL")]
            is_guesser = all(device_by_secret[secret] != tab.device for secret in open_secrets)
            return rng.choice([*"zqaeb", "tiger", "/giveup", *(open_secrets * 2 if is_guesser else ())])
        keys = [choice.key for choice in prompt.choices] or [""]
        return rng.choice(answers_by_id.get(prompt.prompt_id) or [keys[0], *keys, f"/{generate_text(rng)}"])

    rng, context, device_by_secret = Random(seed), create_app_context(database), {"zqzzz": "Ann"}
    secrets = (SECRET_PREFIX + "".join(letters) for letters in product("bcdfghjklm", repeat=3))
    ann = SimulatedTab(context, "Ann", MENU_TOKEN)
    for answer in ("1", "Ann", "5", "Rally", "zqzzz", "Keep it", "", "1"):
        ann.send_answers(answer)
    code = parse_resume_token(ann.resume_token).name
    (sam := SimulatedTab(context, "Sam", f"room:{code}")).send_answers("Sam")
    tabs = [ann, sam, *(SimulatedTab(context, device, f"room:{code}") for device in ("Ann", "Sam", "Eve"))]
    for _ in range(step_count):
        tab, roll = rng.choice(tabs), rng.random()
        if roll < 0.03 or parse_resume_token(tab.resume_token).name != code:
            tab.navigate(f"room:{code}")
        elif roll < 0.3 and tab.driver.prompt.subscribed_room_code:
            context.rooms.snapshots.poll_versions([code])
            tab.send_answers(ROOM_UPDATED)
        elif tab.device != "Eve":
            tab.send_answers(choose_answer(tab))
        check_front_ends(tab.driver, rng)
        known = {secret for secret, device in device_by_secret.items() if device == tab.device}
        if tab.device != "Eve":
            known.update(secret for (secret,) in fetch_rows("SELECT secret FROM rounds WHERE won IS NOT NULL"))
        assert set(re.findall(rf"\b{SECRET_PREFIX}[a-z]{{3}}\b", str(tab.driver.prompt).lower())) <= known, (
            tab.driver.text
        )

    turns = fetch_rows(
        "SELECT guesser, rounds.points FROM runs JOIN rounds ON run = id WHERE won IS NOT NULL ORDER BY set_number"
    )
    assert all(first != second for (first, _), (second, _) in pairwise(turns))
    for member in context.rooms.snapshots.load(code).members:
        assert member.points == sum(points for guesser, points in turns if guesser == member.id)
    return len(turns)
