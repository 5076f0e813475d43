"""SQL repositories for rooms. They raise the typed errors of `rooms.errors`, and contain no text for users.

Every transaction locks rows in this order, so that two cannot deadlock on PostgreSQL: `rooms`, `deleted_rooms`,
`room_hosts`, `room_members`, and then for each run `runs`, `rounds`, `room_scores`. A move starts at its run, so it
waits for no other member. A new run starts at its member, so it cannot be created after that member's rows have been
deleted. `room_sets` and `room_devices` are written only under the lock of their room.
"""

from wordarcade.rooms.repository.deletion import RoomDeletionRepository
from wordarcade.rooms.repository.hosts import HostRepository
from wordarcade.rooms.repository.members import MemberRepository
from wordarcade.rooms.repository.rallies import RallyRepository
from wordarcade.rooms.repository.results import RoomResultRepository
from wordarcade.rooms.repository.rooms import RoomRepository
from wordarcade.rooms.repository.sign_ins import SignInRepository
from wordarcade.rooms.repository.snapshots import RoomSnapshotCache
from wordarcade.rooms.repository.uploads import UploadRepository
from wordarcade.rooms.repository.waiting import WaitingRoomRepository
from wordarcade.storage.database import Database


class RoomRepositories:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.rooms = RoomRepository(database)
        self.hosts = HostRepository(database)
        self.members = MemberRepository(database)
        self.sign_ins = SignInRepository(database)
        self.results = RoomResultRepository(database)
        self.rallies = RallyRepository(database)
        self.waiting = WaitingRoomRepository(database)
        self.uploads = UploadRepository(database)
        self.snapshots = RoomSnapshotCache(database)
        self.deletion = RoomDeletionRepository(database)
