#!/usr/bin/env bash
# Installs and builds the applications of sources/ in the cache, once for each content, and prints the folder.
set -euo pipefail

sources=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)/sources
folder=$SKIFF_CACHE/applications-$(cd "$sources" && find . -type f | sort | xargs sha256sum | sha256sum | cut -c1-12)

build() {
  rm -rf "$folder"
  cp -r "$sources" "$folder"
  cd "$folder"
  export NEXT_TELEMETRY_DISABLED=1 NG_CLI_ANALYTICS=false PATH=$folder/node_modules/.bin:$PATH
  npm ci --loglevel=error --ignore-scripts
  python -m venv python
  python/bin/pip install --quiet --no-compile -r requirements.txt
  for name in react vue svelte; do vite build "$name" --config vite.config.js --logLevel error; done
  ng build
  next build next
  python/bin/mkdocs build --quiet --config-file mkdocs/mkdocs.yml --site-dir dist
  touch .complete
}

exec 9>"$SKIFF_CACHE/applications.lock"
flock 9
[[ -f $folder/.complete ]] || build >&2
echo "$folder"
