"""Selection of a speech voice from the voice lists that browsers report on Apple devices."""

import json

import pytest

from tests.support.browser import send_answers, wait_for_text
from tests.support.drivers import ServerProcess

SAFARI_VOICES = [
    ("Albert", "en-US", "com.apple.speech.synthesis.voice.Albert"),
    ("Cloches", "en-US", "com.apple.speech.synthesis.voice.Bells"),
    ("Eddy", "en-GB", "com.apple.eloquence.en-GB.Eddy"),
    ("Karen", "en-AU", "com.apple.voice.compact.en-AU.Karen"),
    ("Daniel", "en-GB", "com.apple.voice.compact.en-GB.Daniel"),
    ("Samantha", "en-US", "com.apple.voice.compact.en-US.Samantha"),
    ("Grandma", "es-ES", "com.apple.eloquence.es-ES.Grandma"),
    ("Paulina", "es-MX", "com.apple.voice.compact.es-MX.Paulina"),
    ("Mónica", "es-ES", "com.apple.voice.compact.es-ES.Monica"),
]
CHROME_VOICES = [
    (name, language, name)
    for name, language in [
        ("Bad News", "en-US"),
        ("Bulles", "en-US"),
        ("Samantha", "en-US"),
        ("Flo (Spanish (Spain))", "es-ES"),
        ("Mónica", "es-ES"),
    ]
]
FAKE_SPEECH_SCRIPT = """
window.SpeechSynthesisUtterance = class {};
speechSynthesis.getVoices = () =>
  %s.map(([name, lang, voiceURI]) => ({name, lang, voiceURI, localService: true, default: true}));
speechSynthesis.speak = (utterance) => (window.voiceName = utterance.voice.name);
"""


@pytest.mark.parametrize(
    ("word", "cases"),
    [
        (
            "cake",
            [
                (SAFARI_VOICES, "en-GB", "Daniel"),
                (SAFARI_VOICES, "en-US", "Samantha"),
                (SAFARI_VOICES, "fr-FR", "Samantha"),
                (CHROME_VOICES, "fr-FR", "Samantha"),
            ],
        ),
        (
            "año",
            [
                (SAFARI_VOICES, "es-MX", "Paulina"),
                (CHROME_VOICES, "en-GB", "Mónica"),
                (SAFARI_VOICES[:7], "es-ES", "Grandma"),  # the only one of the language
            ],
        ),
    ],
)
def test_regular_voice_of_language_and_region_is_chosen(chromium, data_directory, tmp_path, word, cases):
    (word_file := tmp_path / "list.txt").write_text(word, "utf-8")
    with ServerProcess(data_directory, "--words", word_file) as server:
        for voices, browser_locale, expected in cases:
            with chromium.new_context(locale=browser_locale) as context:
                context.add_init_script(FAKE_SPEECH_SCRIPT % json.dumps(voices))
                (page := context.new_page()).goto(f"{server.url}/?locale=en")
                wait_for_text(page, "Start Game")
                send_answers(page, "1", "Ann", "4")
                page.get_by_role("button", name="Hear the words instead").click()
                assert page.evaluate("voiceName") == expected
