#!/usr/bin/env bash
# Runs the `install` of each driver whose name contains $1, and prints the folder that holds them.
set -euo pipefail

sources=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
installed=$SKIFF_CACHE/drivers
mkdir -p "$installed"
cp "$sources/workflow.js" "$sources/workflow.py" "$installed"
echo '{"type": "module"}' >"$installed/package.json"

install_driver() (
  flock 9
  folder=$installed/$1
  content=$(cd "$sources/$1" && find . -type f | sort | xargs sha256sum | sha256sum)
  [[ $(cat "$folder/.installed" 2>/dev/null) == "$content" ]] && return
  rm -f "$folder/.installed"
  mkdir -p "$folder"
  cp -rp "$sources/$1/." "$folder"
  cd "$folder" && ./install 9>&- && echo "$content" >.installed
) 9>"$installed/$1.lock"

for hook in "$sources"/*"${1:-}"*/install; do
  [[ -f $hook ]] || continue
  name=$(basename "$(dirname "$hook")")
  install_driver "$name" >&2 || echo "dev: could not install $name, so it is skipped" >&2
done
echo "$installed"
