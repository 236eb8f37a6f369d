#!/usr/bin/env bash
# Puts what bench/browsers.js needs in the cache folder.
set -euo pipefail

# Node maps the same V8 library as Skiff, and PSS splits shared pages between processes, which would flatter
# Skiff. So the benchmark runs on a copy.
copy=$SKIFF_ENV-node-copy
if [[ ! -x $copy/bin/node ]]; then
  mkdir -p "$copy/bin" "$copy/lib"
  ldd "$SKIFF_ENV/bin/node" | grep -o "$SKIFF_ENV/[^ ]*" | xargs cp --dereference --target-directory="$copy/lib"
  cp "$SKIFF_ENV/bin/node" "$copy/bin/node"
fi

version=1.0.2
peer=$SKIFF_CACHE/lightpanda
if [[ ! -d $peer/lightpanda-$version.dist-info ]]; then
  PIP_ROOT_USER_ACTION=ignore python3 -m pip install --quiet --disable-pip-version-check --no-deps --only-binary=:all: --upgrade \
    --target "$peer" "lightpanda==$version" || echo "dev: pip could not install Lightpanda" >&2
fi
