#!/usr/bin/env bash
# Runs main.js in namespaces of its own: loopback alone, WPT's host names mapped there, and our reporter
# mounted over the checkout's. Nothing outside them changes.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
as_root=()
[[ $EUID == 0 ]] || as_root=(--map-root-user)
exec "$here/../loopback_only.sh" unshare "${as_root[@]}" --mount node "$here/main.js" "$@"
