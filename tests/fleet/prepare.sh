#!/usr/bin/env bash
# `prepare.sh ray` or `prepare.sh kubernetes`: installs it in the cache, once, and prints its folder.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=scripts/environment.sh
source "$root/scripts/environment.sh"

if [[ $1 == ray ]]; then
  python_environment "$root/tests/fleet/requirements.txt"
  exit
fi
packages=$root/tests/fleet/kubernetes.yml
folder=$SKIFF_CACHE/kubernetes-$(sha256sum <"$packages" | cut -c1-12)
exec 9>"$SKIFF_CACHE/kubernetes.lock"
flock 9
if [[ ! -f $folder/.complete ]]; then
  rm -rf "$folder" # what an interrupted run left
  create_environment "$folder" "$packages" >&2 || die "could not install $packages"
  touch "$folder/.complete"
fi
echo "$folder"
