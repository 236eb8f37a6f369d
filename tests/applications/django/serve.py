"""Fills a new database, prints a loopback port, and serves the admin there until standard input closes."""

import os
import sys
import threading

import django
from django.contrib.staticfiles.handlers import StaticFilesHandler
from django.core.management import call_command
from django.core.servers.basehttp import ThreadedWSGIServer, WSGIRequestHandler
from django.core.wsgi import get_wsgi_application


class Handler(WSGIRequestHandler):
    # Headers and body are separate writes, and the second would wait 40 ms for an acknowledgement.
    disable_nagle_algorithm = True

    def log_message(self, format, *args):
        pass


def main():
    os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
    django.setup()
    from library.seed import seed

    call_command("migrate", run_syncdb=True, verbosity=0)
    seed(os.environ["ADMIN_USERNAME"], os.environ["ADMIN_PASSWORD"])

    server = ThreadedWSGIServer(("127.0.0.1", 0), Handler)
    server.socket.listen(128)
    server.set_app(StaticFilesHandler(get_wsgi_application()))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print(server.server_port, flush=True)
    sys.stdin.read()


if __name__ == "__main__":
    main()
