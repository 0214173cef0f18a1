"""The real server, alone and behind real proxies, all on this machine's loopback."""

import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from urllib.request import HTTPCookieProcessor, HTTPSHandler, ProxyHandler, Request, build_opener

import pytest
from werkzeug.test import Client

import ledger
from campaign_web.chores.threads import Chores
from campaign_web.hosting.folder import Folder
from tests.campaign_web.chats import Chat
from tests.campaign_web.phones import Phone, Served
from tests.campaign_web.visiting import Visitor
from tests.support import COMMAND


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def until(is_so, seconds=60):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(OSError):
            if found := is_so():
                return found
        time.sleep(0.05)
    pytest.fail("It did not come about.")


class Browser:
    """It sends the headers by which a real one says where a form came from."""

    def __init__(self, context=None):
        self.cookies = HTTPCookieProcessor()
        self._opener = build_opener(ProxyHandler({}), HTTPSHandler(context=context), self.cookies)

    def open(self, url, form=None, **headers):
        if form is not None:
            headers |= {"Origin": "{}://{}".format(*urlsplit(url)), "Sec-Fetch-Site": "same-origin"}
            form = urlencode(form).encode()
        with self._opener.open(Request(url, form, headers), timeout=60) as answer:
            return answer.read().decode()

    def send(self, url, **form):
        return self.open(url, form | {"_key": re.search('_key" value="(.*?)"', self.open(url))[1]})


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def run(stack, tmp_path):
    def run(program, *arguments, **env):
        if not (path := shutil.which(program, path=f"{os.environ['PATH']}:/usr/sbin")):
            pytest.skip(f"{program} is not installed: apt-get install {program}")
        log = stack.enter_context((tmp_path / "programs.log").open("a"))
        env = os.environ | env
        process = subprocess.Popen(
            [path, *arguments], cwd=tmp_path, env=env, stdout=log, stderr=log
        )
        stack.enter_context(process)
        stack.callback(process.terminate)

    return run


def test_it_answers_before_any_campaign_and_stops_cleanly(tmp_path, stack):
    served = Served(tmp_path / "new.db")
    stack.callback(served.process.kill)
    address = "127.0.0.1", urlsplit(served.url).port
    for _ in range(300):
        stack.enter_context(socket.create_connection(address))
    assert Browser().open(f"{served.url}/healthz") == "ok\n"
    with pytest.raises(AssertionError, match="Give another --host or --port"):
        Served(tmp_path / "other.db", "--port", str(address[1]))
    served.process.send_signal(signal.SIGTERM)
    assert ("Traceback" in served.process.communicate()[0], served.process.returncode) == (False, 0)


def test_at_a_terminal_the_first_link_lasts(tmp_path, stack):
    ours, theirs = os.openpty()
    arguments = [*COMMAND, "serve", tmp_path / "new.db", "--port", "0"]
    server = stack.enter_context(subprocess.Popen(arguments, stdout=theirs))
    stack.callback(server.terminate)
    os.close(theirs)
    link = stack.enter_context(os.fdopen(ours)).readline().split()[-1]
    assert all("Start the campaign" in Browser().open(link, {}) for _ in range(2))


def test_it_backs_up_and_tells_the_club_with_nobody_visiting(mid_play, stack, campaign):
    stack.callback((chat := Chat()).stop)
    stack.callback(Served(location := mid_play("bolt-action"), "--notify", chat.address).stop)
    until(lambda: list(Path("backups").glob("*-daily.db")))
    assert campaign("record", location, "WeekClosed", "week=2").status == 0
    until(lambda: list(Path("backups").glob("*-close.db")))
    until(lambda: any("Offensive: Week 2" in each["text"] for each in chat.heard))


class TestAFolder:
    @pytest.fixture
    def folder(self, mid_play, tmp_path, monkeypatch):
        monkeypatch.setattr(Chores, "start", lambda _: None)
        mid_play("malifaux")
        (tmp_path / "broken.db").write_text("rubbish " * 99)
        return Folder(tmp_path, url=None, private=True, backups=None, notify=())

    @pytest.fixture
    def host(self, folder):
        visitor = Visitor(Client(folder.wsgi_app))
        visitor.sign_in(folder.book.invitations.invite(ledger.Person.organiser("Host")))
        return visitor

    def test_its_host_starts_another_campaign(self, host, tmp_path):
        form = host.open("/").send("Start a campaign", name="../Spring Été").send("Sign in as Host")
        assert form.send("Start it", rules="bolt-action", name="Spring").address.startswith(
            "/spring-ete/start/map"
        )
        assert ledger.replay(tmp_path / "spring-ete.db").campaign.name == "Spring"

    @pytest.mark.parametrize("name", ["Malifaux", "join", "..", "nul"])
    def test_a_name_that_is_taken_is_refused(self, host, name):
        assert host.open("/").send("Start a campaign", name=name).status == 400

    def test_a_link_opens_its_own_campaign_only(self, folder, host):
        book = folder.app("malifaux").extensions["club"].book
        token = book.invitations.invite(ledger.Person.organiser("Umpire"))
        umpire = Visitor(Client(folder.wsgi_app))
        assert "The desk" in umpire.post(f"/malifaux/join/{token}", {}).text
        assert [umpire.open(page).status for page in ("/", f"/join/{token}")] == [401, 404]
        assert "malifaux" not in umpire.open("/").text
        assert [host.open(f"/{name}").status for name in ("malifaux", "broken", "none")] == [
            *(401, 503, 404)
        ]
        assert "The desk" in host.open("/").send("Sign in to malifaux").send("Sign in as").text


def caddy(run, folder, port, backend, prefix):
    (folder / "Caddyfile").write_text(f"""{{
        admin off
        skip_install_trust
        auto_https disable_redirects
    }}
    https://localhost:{port} {{
        bind 127.0.0.1
        tls internal
        handle_path {prefix}/* {{
            reverse_proxy {backend}
        }}
    }}""")
    run("caddy", "run", XDG_DATA_HOME=str(folder), XDG_CONFIG_HOME=str(folder))
    root = folder / "caddy/pki/authorities/local/root.crt"
    return until(lambda: ssl.create_default_context(cafile=root))


def nginx(run, folder, port, backend, prefix):
    """With nothing but `proxy_pass`, so it passes on neither the host nor the scheme."""
    certificate = "-newkey rsa:2048 -nodes -subj /CN=localhost -addext subjectAltName=DNS:localhost"
    run("openssl", "req", "-x509", *certificate.split(), "-keyout", "key", "-out", "cert")
    context = until(lambda: ssl.create_default_context(cafile=folder / "cert"))
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; events {{}}
        http {{
            access_log off; {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            server {{
                listen 127.0.0.1:{port} ssl; ssl_certificate cert; ssl_certificate_key key;
                location {prefix}/ {{ proxy_pass {backend}; }}
            }}
        }}""")
    run("nginx", "-p", str(folder), "-c", "nginx.conf", "-e", "stderr")
    return context


@pytest.mark.slow
@pytest.mark.parametrize("proxy", [caddy, nginx])
@pytest.mark.parametrize("prefix", ["", "/spring"])
def test_behind_a_proxy_links_cookies_and_forms_are_right(
    proxy, prefix, mid_play, tmp_path, run, stack
):
    port, own = free_port(), free_port()
    site = f"https://localhost:{port}{prefix}"
    told = ["--url", f"LocalHost:{port}{prefix}/".replace("Local", "HTTPS://Local")] * bool(prefix)
    served = Served(mid_play("bolt-action"), "--port", str(own), *told)
    stack.callback(served.stop)
    browser = Browser(proxy(run, tmp_path, port, f"http://127.0.0.1:{own}", prefix))
    until(lambda: browser.open(f"{site}/healthz"))
    assert "The desk" in browser.open(site + re.search(r"/join/\w+", served.printed)[0], {})
    assert [cookie.secure for cookie in browser.cookies.cookiejar] == [True]
    link = re.search("<code>(.*?)<", browser.send(f"{site}/desk/links", player="Baker"))[1]
    assert link.startswith(f"{site}/join/")
    browser.open(link, {})
    assert "Saved" in browser.send(f"{site}/record/LogisticsSpent", amount=1)


@pytest.mark.slow
def test_forked_workers_share_a_postgresql_ledger(direct, mid_play, tmp_path, run, stack):
    if not find_spec("gunicorn"):
        pytest.skip("gunicorn is not installed: pip install gunicorn")
    stack.callback((chat := Chat()).stop)
    with ledger.Ledger.open(direct.location, create=True) as book:
        book.import_files(mid_play("bolt-action"))
        token = book.invitations.invite(ledger.Person.player(book.replay(), "Baker"))
    (tmp_path / "site_app.py").write_text(
        "import campaign_web, ledger\n"
        f"book = ledger.Ledger.open({direct.location!r})\n"
        f"app = campaign_web.create_app(book, notify=[{chat.address!r}])\n"
    )
    site = f"http://127.0.0.1:{free_port()}"
    options = "-m gunicorn --preload --workers 3 site_app:app --bind"
    run(sys.executable, *options.split(), urlsplit(site).netloc, HOME=str(tmp_path))
    until(lambda: Browser().open(f"{site}/healthz"))

    def dispute(number):
        browser = Browser()
        browser.open(f"{site}/join/{token}", {})
        return browser.send(f"{site}/record/DisputeRaised", reason=f"Number {number}")

    with ThreadPoolExecutor(6) as phones:
        assert all("Saved" in page for page in phones.map(dispute, range(24)))
    until(lambda: any(each["position"] == 74 and "Number" in each["text"] for each in chat.heard))
    told = [each["position"] for each in chat.heard if "Number" in each["text"]]
    assert (len(direct.events()), told) == (74, list(range(51, 75)))
    assert until(lambda: list(tmp_path.glob("backups/club-*.db")))
    assert "Traceback" not in (tmp_path / "programs.log").read_text()


@pytest.mark.slow
def test_on_phones_a_host_opens_a_campaign_and_admits_a_newcomer(browser, mid_play, stack):
    stack.callback((served := Served(mid_play("bolt-action").parent)).stop)
    host = Phone(browser, re.search(r"http\S+/join/\w+", served.printed)[0])
    host.tap("Sign in to bolt-action", "Sign in as", "Links for players", "New link for newcomers")
    newcomer = Phone(browser, host.page.locator(".codes code").inner_text(), button="Join the")
    newcomer.type("player", "Pink").page.locator('[data-land="1"]').click()
    newcomer.tap("Ask to join")
    host.tap("Desk", "Admit Pink", "Notices and backups").reads("-daily.db")
    assert newcomer.tap("Look again").page.url.endswith("/bolt-action/mine")
