"""An RFC 3161 authority, which is `openssl ts` behind a few lines of HTTP."""

import subprocess
from pathlib import Path
from wsgiref.types import StartResponse, WSGIEnvironment

_SETTINGS = """
[tsa]
default_tsa = own
[own]
serial = serial
signer_cert = tsa.pem
signer_key = tsa.key
signer_digest = sha256
default_policy = 1.2.3.4
digests = sha256
"""


class TimestampAuthority:
    def __init__(self, folder: Path) -> None:
        self.folder, self.root = folder, folder / "root.pem"
        (folder / "tsa.cnf").write_text(_SETTINGS)
        self.certify("root")
        uses = "-addext extendedKeyUsage=critical,timeStamping -addext basicConstraints=CA:false"
        self.certify("tsa", f"-CA root.pem -CAkey root.key {uses}")

    def certify(self, name: str, options: str = "") -> None:
        new = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2"
        self.run(f"{new} -subj /CN={name} -keyout {name}.key -out {name}.pem {options}")

    def run(self, arguments: str, given: bytes = b"", check: bool = True) -> subprocess.CompletedProcess[bytes]:
        call = ["openssl", *arguments.split()]
        return subprocess.run(call, cwd=self.folder, input=given, capture_output=True, check=check)

    def answer(self, query: bytes) -> bytes:
        return self.run("ts -reply -config tsa.cnf -queryfile /dev/stdin", query).stdout

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> list[bytes]:
        start_response("200 OK", [("Content-Type", "application/timestamp-reply")])
        return [self.answer(environ["wsgi.input"].read())]
