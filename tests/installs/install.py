"""Installs Skiff in one way, as docs/install.md says, and uses it. run.sh starts this in the user's empty home."""

import http.server
import json
import os
import ssl
import subprocess
import sys
import threading
from pathlib import Path

GIVEN = Path(__file__).parent
GIT_URL = f"git+file://{GIVEN}/skiff.git"

PAGE = b"""<!doctype html><h1></h1><script>
const heading = document.querySelector("h1");
heading.textContent = "Fare " + (1234.5).toLocaleString("de");
heading.style.display = "inline";
if (heading.offsetWidth > 100) heading.append(" laid out");
if (location.search) heading.style.color = "white";
</script>"""
TEXT = "Fare 1.234,5 laid out"

PYTHON_CLIENT = """import sys, skiff
with skiff.start() as browser:
    print(browser.markdown(url=sys.argv[1]))"""

NODE_CLIENT = """import { start } from "skiff-browser";
const browser = await start();
console.log((await browser.markdown({ url: process.argv[1] })).text);
await browser.close();"""


class Handler(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(PAGE)

    def log_message(self, *parts):
        pass


def run(*command):
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode != 0:
        sys.exit(f"{command[0]} {command[1]} failed:\n{(done.stdout + done.stderr)[-6000:].decode(errors='replace')}")
    return done.stdout


def only(pattern):
    (path,) = GIVEN.glob(pattern)
    return path


def unpack():
    run("tar", "-xf", only("skiff-*-linux-*.tar.gz"))
    (folder,) = Path.cwd().iterdir()
    return folder / "bin/skiff", None


def pip_install(*arguments):
    run("python3", "-m", "venv", "venv")
    run("venv/bin/pip", "install", *arguments)
    return "venv/bin/skiff", ["venv/bin/python", "-c", PYTHON_CLIENT]


def npm_install(*arguments):
    Path("package.json").write_text("{}")
    run("npm", "install", "--no-audit", "--no-update-notifier", *arguments)
    assert Path("node_modules/skiff-browser/build/npm/index.d.ts").is_file()
    return "node_modules/.bin/skiff", ["node", "--input-type=module", "--eval", NODE_CLIENT]


INSTALLS = {
    "archive": unpack,
    "wheel": lambda: pip_install("--no-index", only("*.whl")),
    "npm-tarball": lambda: npm_install("--offline", only("*.tgz")),
    "pip-git": lambda: pip_install(GIT_URL),
    "npm-git": lambda: npm_install(GIT_URL),
}


def start_server(is_secure):
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    if is_secure:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(GIVEN / "certificate.pem", GIVEN / "key.pem")
        server.socket = context.wrap_socket(server.socket, server_side=True)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"{'https' if is_secure else 'http'}://localhost:{server.server_port}/"


def main(kind):
    assert os.geteuid() != 0
    skiff, client = INSTALLS[kind]()
    # Where the package needs no registry, the system's CA store holds this server's certificate.
    url = start_server(is_secure=not kind.endswith("-git"))

    fetch = [skiff, "fetch", "--require-sandbox"]
    content = json.loads(run(*fetch, url, "--json"))["content"]
    assert TEXT in content, content
    picture, blank = (run(*fetch, address, "--dump", "png") for address in (url, url + "?white"))
    assert picture.startswith(b"\x89PNG") and len(picture) > len(blank) + 1000, "no text was painted"
    if client:
        assert TEXT in run(*client, url).decode()
    report = subprocess.run([skiff, "doctor"], capture_output=True, text=True, check=False).stdout
    faults = [line for line in report.splitlines() if line.startswith("FAIL") and line.split()[1] != "chromium"]
    assert "ok    sandbox" in report and not faults, report


main(sys.argv[1])
