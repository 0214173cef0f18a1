"""A PostgreSQL server of the tests' own, a pooler, and a relay that can lose an answer."""

import contextlib
import os
import select
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from pathlib import Path

PASSWORD = "xyzzy plugh/@%"
_ACCESS = """
local all all trust
host all guarded 127.0.0.1/32 scram-sha-256
host all all 127.0.0.1/32 trust
"""
PGBOUNCER = shutil.which("pgbouncer", path=f"{os.environ.get('PATH')}:/usr/sbin")
# The session is wiped after each transaction, so whatever relies on one fails every time.
_POOLING = """
[databases]
* = host=127.0.0.1 port={server}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = trust
auth_file = users.txt
logfile = pooler.log
pool_mode = transaction
default_pool_size = 3
server_reset_query_always = 1
server_login_retry = 0
"""


def programs():
    """The folder of the newest server that Debian's package has installed, if any."""
    found = Path("/usr/lib/postgresql").glob("*/bin/initdb")
    return max((each.parent for each in found), key=lambda at: float(at.parent.name), default=None)


class Server:
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="ledger-pg-"))
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--username=postgres", "--auth=trust", "--no-sync", "--encoding=UTF8")
        (self.folder / "data/pg_hba.conf").write_text(_ACCESS)
        self.port = None

    def start(self):
        """On the port that it had, or else a free one, which another process may take first."""
        for tries_left in reversed(range(3)):
            port = self.port or _free_port()
            options = f"-h 127.0.0.1 -p {port} -k {self.folder} -c fsync=off -c lc_messages=C"
            try:
                self._run("pg_ctl", "start", "--wait", "--log=log", f"--options={options}")
            except subprocess.CalledProcessError:
                if not tries_left:
                    raise
            else:
                self.port = port
                return

    def stop(self):
        """As a power cut would."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def remove(self):
        with contextlib.suppress(subprocess.CalledProcessError):
            self.stop()
        shutil.rmtree(self.folder)

    def connect(self, database="postgres"):
        import psycopg

        return psycopg.connect(
            host="127.0.0.1", port=self.port, user="postgres", dbname=database, autocommit=True
        )

    def _run(self, program, *arguments):
        command = [programs() / program, "--pgdata=data", *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)


class Pooler:
    """PgBouncer in transaction mode, in front of the server."""

    def __init__(self, server):
        self.port = _free_port()
        (server.folder / "users.txt").write_text('"postgres" ""')
        settings = _POOLING.format(server=server.port, port=self.port)
        (server.folder / "pooler.ini").write_text(settings)
        self._process = subprocess.Popen(
            [PGBOUNCER, "--quiet", "pooler.ini"], cwd=server.folder, user=server.user
        )
        while self._process.poll() is None:
            with contextlib.suppress(ConnectionRefusedError):
                return socket.create_connection(("127.0.0.1", self.port)).close()
            time.sleep(0.01)
        raise RuntimeError(f"PgBouncer did not start: see {server.folder}/pooler.log")

    def stop(self):
        self._process.kill()
        self._process.wait()


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Relay:
    """Passes all on to a place's port until a client says `word`, and then hangs up on it, once.

    If `delivered`, the server has acted on the word by then. If `for_good`, nobody gets through
    afterwards. `meanwhile` is called before the client finds out.
    """

    def __init__(self, place, word, *, delivered, for_good=False, meanwhile=lambda: None):
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.has_cut = False
        self._target = ("127.0.0.1", place.port)
        self._word, self._delivered = word, delivered
        self._for_good, self._meanwhile = for_good, meanwhile
        self._thread = threading.Thread(target=self._serve, daemon=True)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._thread.join()
        self._listener.close()

    def _serve(self):
        with contextlib.suppress(OSError):
            while True:
                with self._listener.accept()[0] as client:
                    if not (self.has_cut and self._for_good) and self._relay(client):
                        self.has_cut = True
                        self._meanwhile()

    def _relay(self, client):
        with socket.create_connection(self._target) as server, contextlib.suppress(OSError):
            while True:
                sender = select.select([client, server], [], [])[0][0]
                data = sender.recv(1 << 16)
                if not data:
                    break
                if sender is client and self._word in data and not self.has_cut:
                    if self._delivered:
                        server.sendall(data)
                        server.recv(1 << 16)
                    return True
                (server if sender is client else client).sendall(data)
        return False
