"""`RoomService`: authorization, and the typed errors that the screens and the HTTP routes share."""

import pytest

from tests.support.drivers import UnlimitedRoomLimiter
from wordarcade.core.rounds import WordEntry
from wordarcade.rooms import errors
from wordarcade.rooms.models import WordSet
from wordarcade.rooms.repository import RoomRepositories
from wordarcade.rooms.service import RoomService

WORD_SET = WordSet("hangman", secrets=[WordEntry("cat")], is_custom=True)
LIMITER = UnlimitedRoomLimiter()


@pytest.fixture
def service(database):
    return RoomService(RoomRepositories(database))


@pytest.fixture
def hosted_room(service):
    return service.create_room(WORD_SET, "host", LIMITER)


def join_room(service, code, device, name):
    return service.join_room(service.require_snapshot(code).room, device, name)


def test_member_gets_no_host_operations(service, hosted_room):
    join_room(service, hosted_room.code, "phone", "Ann")
    assert service.find_hosted_room(hosted_room.code, "host")
    assert service.find_hosted_room(hosted_room.code, "phone") is None
    with pytest.raises(errors.NotAHostError):
        service.authorize_download(hosted_room.code, "", "phone")


def test_key_is_valid_only_for_its_room(service, hosted_room):
    key, other_code = hosted_room.create_key(), service.create_room(WORD_SET, "host", LIMITER).code
    assert service.authorize_key(hosted_room.code, key).code == hosted_room.code
    with pytest.raises(errors.InvalidHostKeyError):
        service.authorize_key(other_code, key)
    with pytest.raises(errors.InvalidHostKeyError):
        service.sign_in_host(other_code, key, "laptop")
    with pytest.raises(errors.NotAHostError):
        service.authorize_download(other_code, key, "host")


def test_authorization_ends_with_revocation_or_deletion(service, hosted_room):
    service.sign_in_host(hosted_room.code, hosted_room.create_key(), "laptop")
    second_host = service.find_hosted_room(hosted_room.code, "laptop")
    second_host.check_authorization()
    hosted_room.revoke_other_credentials()
    with pytest.raises(errors.HostSignedOutError):
        second_host.check_authorization()
    with pytest.raises(errors.LastHostError):
        hosted_room.check_can_sign_out()
    hosted_room.delete()
    with pytest.raises(errors.RoomDeletedError):
        hosted_room.check_authorization()


@pytest.mark.parametrize(
    ("device", "name", "expected_type"),
    [
        ("tablet", "ANN", errors.NameTakenError),
        ("phone", "Bob", errors.DeviceInUseError),
        ("tablet", "Bob", errors.RoomLockedError),
    ],
)
def test_join_errors(service, hosted_room, device, name, expected_type):
    join_room(service, hosted_room.code, "phone", "Ann")
    hosted_room.set_locked(enabled=True)
    with pytest.raises(expected_type):
        join_room(service, hosted_room.code, device, name)
