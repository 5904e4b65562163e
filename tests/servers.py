"""Real mail servers on loopback. For the fixtures, a test module sets `pytest_plugins = ["tests.servers"]`.

PYTEST_DONT_REWRITE, since it is imported before it is known as a plugin.
"""

import base64
import email
import email.policy
import grp
import hashlib
import json
import os
import pwd
import secrets
import shutil
import socket
import ssl
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from imapclient import IMAPClient

from countersign.trials.bench.imap_server import PASSWORD, USER, pymap_server, serving
from countersign.trials.loopback import free_port
from tests.conftest import missing


def until(condition, seconds=60):
    """Wait for something that is bound to happen, and return it. The limit only ends a test that has failed."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


@dataclass
class Mailbox:
    """What the owner's own mail program sees."""

    port: int
    client: IMAPClient
    folder: str = "INBOX"
    sent: str = "Sent"

    def url(self, port=None, scheme="imap", login=f"{USER}:{PASSWORD}"):
        return f"{scheme}://{login}@127.0.0.1:{port or self.port}/{self.folder}"

    def deliver(self, raw, folder=None, at=None):
        self.client.append(folder or self.folder, raw, msg_time=at)

    def fetch(self, what="BODY.PEEK[]", folder=None):
        self.client.select_folder(folder or self.folder, readonly=True)
        found = self.client.fetch(self.client.search(), [what])
        return [found[uid][what.replace(".PEEK", "").encode()] for uid in sorted(found)]

    def renumber(self, mails):
        """As a migration does: a new folder under the old name, with today's date on every mail."""
        draft = f"{self.folder}-new"
        self.client.create_folder(draft)
        for raw in mails:
            self.deliver(raw, draft)
        self.client.select_folder("INBOX", readonly=True)
        self.client.delete_folder(self.folder)
        self.client.rename_folder(draft, self.folder)


def _logged_in(port):
    client = IMAPClient("127.0.0.1", port, ssl=False, timeout=60)
    client.plain_login(USER, PASSWORD)
    return client


@contextmanager
def new_mailbox(port):
    name = secrets.token_hex(4)
    with _logged_in(port) as client:
        box = Mailbox(port, client, f"In-{name}", f"Sent-{name}")
        client.create_folder(box.folder)
        client.create_folder(box.sent)
        yield box


@pytest.fixture(scope="module")
def pymap():
    with pymap_server() as port:
        yield port


@pytest.fixture
def mailbox(pymap):
    """Two fresh folders at pymap. Give `mailbox.sent` as the SENT_FOLDER setting."""
    with new_mailbox(pymap) as box:
        yield box


class Certificate:
    """For 127.0.0.1, from an authority that nobody trusts until `trust` is called."""

    def __init__(self, folder, monkeypatch):
        self._authority, self._monkeypatch = trustme.CA(), monkeypatch
        self._authority_file, self.file = folder / "authority.pem", folder / "server.pem"
        self._authority.cert_pem.write_to_path(self._authority_file)
        self._authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(self.file)
        self.context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        self.context.load_cert_chain(self.file)

    def trust(self):
        self._monkeypatch.setenv("SSL_CERT_FILE", str(self._authority_file))


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    return Certificate(tmp_path, monkeypatch)


class Sink:
    """An SMTP server that keeps what it is given."""

    def __init__(self, password=None, oauth=None, **options):
        self.envelopes, self.peers = [], set()
        self.refusals = {}
        """By recipient: the answers to its next RCPT commands."""
        self.on_mail = lambda envelope: None
        self._oauth, self._wants_login = oauth, bool(password or oauth)
        if self._wants_login:
            options |= {
                "auth_require_tls": False,
                "authenticator": lambda *args: AuthResult(
                    success=args[-1].password.decode() == password, handled=False
                ),
            }
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self._server = Controller(self, "127.0.0.1", self.port, server_hostname="sink", ready_timeout=60, **options)

    def __enter__(self):
        self._server.start()
        return self

    def __exit__(self, *_):
        self._server.stop()

    def to(self, address):
        raws = [envelope.original_content for envelope in self.envelopes if address in envelope.rcpt_tos]
        return [email.message_from_bytes(raw, policy=email.policy.default) for raw in raws]

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self._wants_login and not session.authenticated:
            return "530 5.7.0 Authentication required"
        if self.refusals.get(address):
            return self.refusals[address].pop(0)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        self.on_mail(envelope)
        self.envelopes.append(envelope)
        self.peers.add(session.peer)
        return "250 OK"

    async def auth_XOAUTH2(self, server, args):
        offered = await server.challenge_auth("")
        if self._oauth and offered == f"user={USER}\1auth=Bearer {self._oauth.access_token}\1\1".encode():
            return AuthResult(success=True)
        await server.challenge_auth('{"status":"401"}')
        return AuthResult(success=False, handled=False)


@pytest.fixture
def sink():
    with Sink() as server:
        yield server


class Wire:
    """Stands between a client and one of these servers, and breaks or alters what passes."""

    def __init__(self, server_port):
        self.said = []
        """Every piece that a client has sent."""
        self.cut = lambda piece: None
        """Answers "before" to hang up instead of passing a piece on, "after" to hang up instead of the answer."""
        self.ask = self.answer = lambda piece: piece
        self._server_port, self._open = server_port, []
        self._socket = socket.create_server(("127.0.0.1", 0))
        self.port = self._socket.getsockname()[1]

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _hang_up(self._socket, *self._open)
        for each in (self._socket, *self._open):
            each.close()

    def cut_once(self, when, at):
        """At the first piece for which `at` holds. The event that it returns is then set, and knows its place."""
        done = threading.Event()

        def cut(piece):
            if not done.is_set() and at(piece):
                done.after = len(self.said)
                done.set()
                return when
            return None

        self.cut = cut
        return done

    def hang_up(self):
        _hang_up(*self._open)

    def _accept(self):
        with suppress(OSError):
            while True:
                client = self._socket.accept()[0]
                server, doomed = socket.create_connection(("127.0.0.1", self._server_port)), threading.Event()
                self._open += [client, server]
                for end in (client, server):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                for carry in (self._up, self._down):
                    threading.Thread(target=carry, args=(client, server, doomed), daemon=True).start()

    def _up(self, client, server, doomed):
        with suppress(OSError):
            while piece := client.recv(1 << 16):
                self.said.append(piece)
                when = self.cut(piece)
                if when == "before":
                    break
                if when == "after":
                    doomed.set()
                server.sendall(self.ask(piece))
        _hang_up(client, server)

    def _down(self, client, server, doomed):
        with suppress(OSError):
            while (piece := server.recv(1 << 16)) and not doomed.is_set():
                client.sendall(self.answer(piece))
        _hang_up(client, server)


def _hang_up(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)


class OAuthServer(ThreadingHTTPServer):
    """The code flow with PKCE. Each refresh makes the earlier tokens void."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _OAuthHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.access_token = self.refresh_token = self._code = self._challenge = None
        self.issued, self.rotates, self.down = 0, True, False

    def consent(self, link):
        """The owner says yes in her browser. Returns the address at which it ends."""
        query = dict(parse_qsl(urlsplit(link).query))
        self._code, self._challenge = secrets.token_urlsafe(), query["code_challenge"]
        return f"{query['redirect_uri']}/?{urlencode({'code': self._code, 'state': query['state']})}"

    def token(self, form):
        if self.down:
            return 503, {}
        first = form["grant_type"] == "authorization_code"
        proof = base64.urlsafe_b64encode(hashlib.sha256(form.get("code_verifier", "").encode()).digest())
        offered = (form["code"], proof.decode().rstrip("=")) if first else form["refresh_token"]
        if offered != ((self._code, self._challenge) if first else self.refresh_token):
            return 400, {"error": "invalid_grant"}
        self.issued, self.access_token, self._code = self.issued + 1, secrets.token_hex(), None
        answer = {"access_token": self.access_token, "expires_in": 3600}
        if first or self.rotates:
            answer["refresh_token"] = self.refresh_token = secrets.token_hex()
        return 200, answer


class _OAuthHandler(BaseHTTPRequestHandler):
    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self._answer(*self.server.token(form))

    def do_GET(self):
        """Dovecot asks whose a token is."""
        good = self.path == f"/whose?token={self.server.access_token}"
        self._answer(*((200, {"email": USER}) if good else (401, {"error": "invalid_token"})))

    def _answer(self, status, document):
        body = json.dumps(document).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def oauth_server():
    with OAuthServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


_DOVECOT = """
base_dir = {root}/run
state_dir = {root}/state
log_path = {root}/log
protocols = imap
listen = 127.0.0.1
ssl_cert = <{certificate}
ssl_key = <{certificate}
auth_mechanisms = plain xoauth2
auth_failure_delay = 0
first_valid_uid = 1
mail_location = maildir:{root}/mail
mail_fsync = never
default_login_user = {user}
default_internal_user = {user}
default_internal_group = {group}
passdb {{
  driver = oauth2
  mechanisms = xoauth2
  args = {root}/oauth2.conf
}}
passdb {{
  driver = static
  mechanisms = plain
  args = password={password}
}}
userdb {{
  driver = static
  args = uid={user} gid={group} home={root}/mail
}}
namespace inbox {{
  inbox = yes
  mailbox Gesendet {{
    auto = create
    special_use = \\Sent
  }}
}}
service anvil {{
  chroot =
  unix_listener anvil-auth-penalty {{
    mode = 0
  }}
}}
service imap-login {{
  chroot =
  inet_listener imap {{
    port = {port}
  }}
  inet_listener imaps {{
    port = {tls_port}
  }}
}}
"""


@pytest.fixture
def dovecot(certificate, oauth_server):
    """With STARTTLS on `port`, TLS on `tls_port`, and logins by password or by `oauth_server`'s token."""
    program = shutil.which("dovecot", path=f"{os.environ['PATH']}:/usr/sbin") or missing("dovecot-imapd is missing")
    # Dovecot will not keep mail as root, and its sockets need a short path.
    user = pwd.getpwuid(os.getuid()) if os.getuid() else pwd.getpwnam("nobody")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        root, port, tls_port = Path(name), free_port(), free_port()
        os.chown(root, user.pw_uid, user.pw_gid)
        (root / "oauth2.conf").write_text(f"tokeninfo_url = {oauth_server.url}/whose?token=\n")
        names = {"user": user.pw_name, "group": grp.getgrgid(user.pw_gid).gr_name, "password": PASSWORD}
        config = _DOVECOT.format(root=root, certificate=certificate.file, port=port, tls_port=tls_port, **names)
        (root / "dovecot.conf").write_text(config)
        with serving([program, "-F", "-c", str(root / "dovecot.conf")], port), _logged_in(port) as client:
            box = Mailbox(port, client, sent="Gesendet")
            box.tls_port = tls_port
            yield box
