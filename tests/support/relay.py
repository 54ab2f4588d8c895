"""A network between the service and PostgreSQL that can fail."""

import selectors
import socket
import threading
from contextlib import suppress

from psycopg.conninfo import conninfo_to_dict, make_conninfo


class Relay:
    """Passes loopback connections on to the cluster's socket. `url` is the database by way of the relay."""

    def __init__(self, database_url):
        target = conninfo_to_dict(database_url)
        self._path = f"{target['host']}/.s.PGSQL.{target['port']}"
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = make_conninfo(database_url, host="127.0.0.1", port=self._listener.getsockname()[1])
        self._state = "open"
        self._peers = {}
        self._lock = threading.Lock()
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        self._thread = threading.Thread(target=self._run)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self.cut()
        self._state = "closed"
        self._thread.join()
        self._selector.close()
        self._listener.close()

    def cut(self):
        """Drops every connection, and each new one until `mend`."""
        with self._lock:
            self._state = "cut"
            for end in list(self._peers):
                self._drop(end)

    def mute(self):
        """Delivers what the service says, and loses what PostgreSQL answers."""
        with self._lock:
            self._state = "mute"

    def mend(self):
        self.cut()
        self._state = "open"

    def _run(self):
        while self._state != "closed":
            for key, _ in self._selector.select(0.05):
                with self._lock:
                    if key.fileobj is self._listener:
                        self._accept()
                    elif key.fileobj in self._peers:
                        self._pass_on(key.fileobj)

    def _accept(self):
        near, _ = self._listener.accept()
        near.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        far = socket.socket(socket.AF_UNIX)
        self._peers |= {near: far, far: near}
        for end in (near, far):
            self._selector.register(end, selectors.EVENT_READ)
        if self._state == "cut" or far.connect_ex(self._path):
            self._drop(near)

    def _pass_on(self, end):
        with suppress(OSError):
            if data := end.recv(1 << 16):
                if not (self._state == "mute" and end.family == socket.AF_UNIX):
                    self._peers[end].sendall(data)
                return
        self._drop(end)

    def _drop(self, end):
        for each in (end, self._peers[end]) if end in self._peers else ():
            del self._peers[each]
            self._selector.unregister(each)
            each.close()
