#!/usr/bin/env bash
# ccache runs the compiler through this on a miss. A few are expected, since it caches no file that uses #embed.
set -euo pipefail

echo >>"$HOME/misses"
if (($(wc -l <"$HOME/misses") > 5)); then
  echo "ccache lacks this commit's objects; build it in the checkout first" >&2
  exit 1
fi
exec "$@"
