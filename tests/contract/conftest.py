from contextlib import closing

import pytest
import requests

from tests.contract.scene import AFTER, Scene
from tests.support.receiver import LOOPBACK
from tests.support.server import Server


class Scenes:
    """Makes scenes on one service."""

    def __init__(self, server, session, new_receiver):
        self.session = session
        self.server = server
        self._client = server.client()
        self._new_receiver = new_receiver
        self._standing = {}

    def new(self, name=None, public=False):
        """A scene that is ready for this operation."""
        return Scene(self.server, self._client, self._new_receiver(), public).ready_for(name)

    def standing(self, name, public):
        """The same, but shared, for requests that change nothing in it."""
        key = (public, *AFTER.get(name, ()))
        if key not in self._standing:
            self._standing[key] = self.new(name, public)
        return self._standing[key]


@pytest.fixture(scope="session")
def scenes(postgres, new_receiver, tmp_path_factory):
    """On a service of their own, since they rotate its keys and leave webhooks behind."""
    server = Server(tmp_path_factory.mktemp("server"), database_url=postgres.create_database(), env=LOOPBACK)
    with closing(server), requests.Session() as session:
        session.trust_env = False
        yield Scenes(server.start(), session, new_receiver)
