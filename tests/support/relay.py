"""A network that can fail, between the service and PostgreSQL or between a phone and the service."""

import re
import selectors
import socket
import threading
from contextlib import suppress
from urllib.parse import urlsplit

from psycopg.conninfo import conninfo_to_dict, make_conninfo


class Relay:
    """Passes loopback connections on to the cluster's socket, or to a service. `url` leads there through it."""

    def __init__(self, url):
        self._listener = socket.create_server(("127.0.0.1", 0))
        port = self._listener.getsockname()[1]
        if url.startswith("http://"):
            self._family, self._address = socket.AF_INET, ("127.0.0.1", urlsplit(url).port)
            self.url = f"http://127.0.0.1:{port}"
        else:
            target = conninfo_to_dict(url)
            self._family, self._address = socket.AF_UNIX, f"{target['host']}/.s.PGSQL.{target['port']}"
            self.url = make_conninfo(url, host="127.0.0.1", port=port)
        self.requests = []
        self.bytes_answered = 0
        self._far = set()
        self._state = "open"
        self._last_words = None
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
        """Delivers what is asked, and loses what is answered."""
        with self._lock:
            self._state = "mute"

    def mute_at(self, words):
        """Falls mute once something is asked that holds these bytes."""
        self._last_words = words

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
        far = socket.socket(self._family)
        self._far.add(far)
        self._peers |= {near: far, far: near}
        for end in (near, far):
            self._selector.register(end, selectors.EVENT_READ)
        if self._state == "cut" or far.connect_ex(self._address):
            self._drop(near)

    def _pass_on(self, end):
        with suppress(OSError):
            if data := end.recv(1 << 16):
                if end in self._far:
                    self.bytes_answered += len(data)
                else:
                    self.requests += re.findall(rb"^[A-Z]+ (\S+) HTTP/1", data)
                    if self._last_words and self._last_words in data:
                        self._state, self._last_words = "mute", None
                if not (self._state == "mute" and end in self._far):
                    self._peers[end].sendall(data)
                return
        self._drop(end)

    def _drop(self, end):
        for each in (end, self._peers[end]) if end in self._peers else ():
            del self._peers[each]
            self._selector.unregister(each)
            each.close()
