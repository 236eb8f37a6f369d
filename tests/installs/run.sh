#!/usr/bin/env bash
# `./dev installs [NAME]`: installs each package whose name contains NAME, as `nobody`, in a mount namespace that hides
# the checkout and the toolchain. The installs from git get the toolchain and ccache back, read-only.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)
user=nobody

die() {
  echo "dev: $*" >&2
  exit 1
}

hide() { mount -t tmpfs -o mode=755 none "$1"; }

# Keeps the user's build to what this checkout has compiled already: a build that misses ccache stops.
lend_toolchain() {
  local index lock lent=("$SKIFF_ENV" "$SKIFF_CACHE/ccache")
  # Conda's own cache has the licences.
  mapfile -t -O 2 lent < <(sed -n 's,.*"extracted_package_dir": "\(.*\)/[^/]*".*,\1,p' "$SKIFF_ENV"/conda-meta/*.json | sort -u)
  for index in "${!lent[@]}"; do mount --mkdir --bind -o ro "${lent[index]}" "$scratch/lent/$index"; done
  hide_build_machine
  for index in "${!lent[@]}"; do mount --mkdir --bind -o ro "$scratch/lent/$index" "${lent[index]}"; done
  chown "$user" "$SKIFF_CACHE"
  install -o "$user" /dev/null "$scratch/lock"
  for lock in "$SKIFF_ENV"/share/skiff/*.lock; do mount --bind "$scratch/lock" "$lock"; done
  variables+=("SKIFF_CACHE=$SKIFF_CACHE" CCACHE_READONLY=1 CCACHE_NOSTATS=1 "CCACHE_TEMPDIR=$home")
  variables+=("CCACHE_PREFIX=$scratch/few_misses.sh")
}

hide_build_machine() {
  hide "$root"
  hide "$SKIFF_CACHE"
  hide "$HOME"
  mkdir -p "$SKIFF_CACHE"
}

# The machine has no font, and trusts only the test server.
bare_machine() {
  hide_build_machine
  [[ -d /usr/share/fonts ]] && hide /usr/share/fonts
  hide /etc/ssl/certs
  cp "$scratch/certificate.pem" /etc/ssl/certs/ca-certificates.crt
}

check_in_namespace() {
  local kind=$1 name
  home="$scratch/$kind home"
  install -d -o "$user" "$home"
  cd "$home"
  variables=("HOME=$home" "TMPDIR=$scratch/tmp" PATH=/usr/local/bin:/usr/bin:/bin)
  if [[ $kind == *-git ]]; then
    lend_toolchain
    # The locale is part of ccache's keys. The registries may be behind a proxy or a private authority.
    for name in LANG LC_{ALL,CTYPE,MESSAGES} {http,https,no}_proxy PIP_CERT NODE_EXTRA_CA_CERTS; do
      [[ ${!name:-} ]] && variables+=("$name=${!name}")
    done
  else
    bare_machine
  fi
  exec setpriv --reuid="$user" --regid="$(id -g "$user")" --clear-groups \
    env -i "${variables[@]}" python3 "$scratch/install.py" "$kind"
}

if [[ ${1:-} == --inside ]]; then
  scratch=$2
  check_in_namespace "$3"
fi

[[ $EUID == 0 ]] || die "./dev installs needs root, to become another user in a mount namespace"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp "$root"/build/dist/* "$here"/{install.py,few_misses.sh} "$scratch"
git clone --quiet --bare --no-hardlinks "$root" "$scratch/skiff.git"
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=localhost \
  -addext subjectAltName=DNS:localhost -keyout "$scratch/key.pem" -out "$scratch/certificate.pem" 2>/dev/null
mkdir "$scratch/tmp"
chown -R "$user" "$scratch"

status=0
found=
for kind in archive wheel npm-tarball pip-git npm-git; do
  [[ $kind == *"${1:-}"* ]] || continue
  found=1
  [[ $kind != *-git ]] || git -C "$root" diff --quiet HEAD || die "$kind installs HEAD, so commit first"
  SECONDS=0
  verdict="ok  "
  unshare --mount "$here/run.sh" --inside "$scratch" "$kind" || { verdict=FAIL status=1; }
  echo "$verdict $kind ($SECONDS s)"
done
[[ $found ]] || die "no install's name contains '$1'"
exit "$status"
