"""Stand-ins for the chat services on this machine, each held to its documented limits."""

import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from campaign_web.chores import chats


class Chat:
    """Takes any JSON. `answers` are given first, and `is_open` holds a request until it is set."""

    name = None

    def __init__(self):
        self.heard, self.answers, self.requests = [], [], 0
        self.is_open, chat = threading.Event(), self
        self.is_open.set()

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                chat.requests += 1
                chat.is_open.wait()
                status, headers, words = (
                    chat.answers.pop(0) if chat.answers else chat.take(self, body)
                )
                self.send_response(status)
                for header in headers.items():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(words.encode())

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None
        self.address = f"http://127.0.0.1:{self._server.server_port}/secret-hook"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def as_service(self):
        """The real service's entry, at this address."""
        real = next(each for each in SERVICES if each.name == self.name)
        return real._replace(address=re.escape(self.address))

    def take(self, request, body):
        self.heard.append(json.loads(body))
        return 200, {}, "ok"

    def stop(self):
        self.is_open.set()
        self._server.shutdown()
        self._server.server_close()


class Discord(Chat):
    name = "Discord"

    def take(self, request, body):
        sent = json.loads(body)
        if "urllib" in request.headers["User-Agent"]:
            return 403, {}, ""
        if not 0 < len(sent["content"].encode("utf-16-le")) // 2 <= 2000:
            return 400, {}, '{"code": 50035}'
        # Without these it would ping, and could drop the message unseen.
        if (sent["allowed_mentions"], urlsplit(request.path).query) == ({"parse": []}, "wait=true"):
            self.heard.append(sent["content"])
        return 200, {}, "{}"


class Slack(Chat):
    name, _last = "Slack", 0

    def take(self, request, body):
        if time.time() < self._last + 1:
            return 429, {"Retry-After": "1"}, "rate_limited"
        self._last = time.time()
        self.heard.append(json.loads(body)["text"])
        return 200, {}, "ok"


class Ntfy(Chat):
    name = "ntfy"

    def take(self, request, body):
        if len(body) > 4096:
            return 413, {}, ""
        self.heard.append(body.decode())
        return 200, {}, "{}"


SERVICES = list(chats.SERVICES)
