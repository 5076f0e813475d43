"""Delta-encoded messages reconstruct the complete ones."""

import json
from datetime import date
from random import Random
from statistics import mean

from benchmarks.load_generator import DeltaClient, apply_delta
from tests.support.drivers import create_app_context, start_browser_flow
from wordarcade.server.messages import DeltaEncoder, MessageEncoder


def test_deltas_are_complete_and_small(database):
    driver = start_browser_flow(create_app_context(database), today=lambda: date(2027, 1, 9))  # selects the secrets
    encoder, client, rng = DeltaEncoder(), DeltaClient(None), Random(1)
    fields, sizes, titles = {}, [], set()
    for _ in range(3000):
        message = encoder.encode_reply(driver.prompt)
        if client.is_guessing:
            sizes.append(len(message))
        client.apply_changes(changes := json.loads(message)["changes"])
        for name, value in changes.items():
            fields[name] = apply_delta(fields.get(name, []), value) if isinstance(value, list) else value
        joined = {name: "\n".join(value) if isinstance(value, list) else value for name, value in fields.items()}
        assert joined == json.loads(MessageEncoder().encode_reply(driver.prompt))
        titles.add(joined["title"])
        driver.send_answers(client.choose_answer(rng))
    assert {"Hangman", "UFO", "Word Challenge"} <= titles
    assert mean(sizes) <= 1200
