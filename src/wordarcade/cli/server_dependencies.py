"""Adapts the application to the interfaces in `server.dependencies`."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from itertools import chain

from wordarcade.core.errors import ValidationError
from wordarcade.rooms.codes import parse_room_code
from wordarcade.rooms.creation import handle_room_request
from wordarcade.rooms.printouts import build_printout
from wordarcade.rooms.repository import RoomRepositories
from wordarcade.rooms.service import RoomService
from wordarcade.screens.highscores import build_scores_overview
from wordarcade.screens.server_session import run_server_session
from wordarcade.server.dependencies import RoomRequestError, ServerDependencies
from wordarcade.session import AppContext
from wordarcade.storage.devices import COOKIE_LIFETIME_DAYS
from wordarcade.storage.errors import StoreError
from wordarcade.storage.jobs import start_job
from wordarcade.ui.connection_info import ConnectionInfo
from wordarcade.ui.printouts import Printout
from wordarcade.words.languages import DEFAULT_LANGUAGE, LANGUAGES
from wordarcade.words.word_list import BuiltinWordList, WordList


def build_server_dependencies(app: AppContext[RoomRepositories], words: WordList) -> ServerDependencies:
    app.store.database.enable_group_commit()
    room_service = RoomService(app.rooms) if app.rooms else None
    default_language = words.language if isinstance(words, BuiltinWordList) else DEFAULT_LANGUAGE

    def delete_expired_data() -> None:
        app.store.devices.delete_abandoned_devices()
        if room_service:
            room_service.delete_expired_data()

    return ServerDependencies(
        create_flow=partial(run_server_session, app, words),
        build_scores_overview=partial(build_scores_overview, app, words),
        check_health=app.store.check_writable,
        delete_expired_data=delete_expired_data,
        start_job=start_job,
        store_error_type=StoreError,
        cookie_lifetime_days=COOKIE_LIFETIME_DAYS,
        word_languages=LANGUAGES,
        rooms_unavailable_message=app.rooms_unavailable_message,
        rooms=RoomOperationsAdapter(room_service, default_language) if room_service else None,
    )


class RoomOperationsAdapter:
    """Implements the server's `RoomOperations` with a `RoomService`."""

    def __init__(self, service: RoomService, default_language: str) -> None:
        self._service, self._default_language = service, default_language
        self.poll_versions = service.poll_versions
        self.save_upload = service.save_upload
        self.purge_next_chunk = service.purge_next_chunk

    def authorize_host(self, code: str, key: str, device: str) -> None:
        with _convert_errors():
            self._service.sign_in_host(parse_room_code(code), key, device)

    def create_room(
        self, connection: ConnectionInfo, parameters: Mapping[str, str], data: bytes, key: str
    ) -> dict[str, object]:
        with _convert_errors():
            return handle_room_request(self._service, connection, parameters, data, key, self._default_language)

    def export_csv(self, name: str, code: str, key: str, device: str) -> Iterator[str]:
        with _convert_errors():
            chunks = self._service.authorize_download(parse_room_code(code), key, device).export_csv(name)
            return chain([next(chunks)], chunks)  # the first step fails if the room has just been deleted

    def build_printout(
        self, name: str, query: Mapping[str, str], origin: str, code: str, key: str, device: str
    ) -> Printout | None:
        with _convert_errors():
            room = self._service.authorize_download(parse_room_code(code), key, device)
            return build_printout(room, name, query, f"{origin}/r/{room.code}")


@contextmanager
def _convert_errors() -> Iterator[None]:
    """Raise the server's `RoomRequestError` for a `ValidationError`, with its text in the current locale."""
    try:
        yield
    except ValidationError as error:
        raise RoomRequestError(str(error)) from error
