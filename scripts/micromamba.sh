# shellcheck shell=bash
# Finds a program that can make a conda environment. Expects $SKIFF_CACHE.

micromamba_release=2.9.0-0
micromamba_url=https://github.com/mamba-org/micromamba-releases/releases/download/$micromamba_release/micromamba-linux-64
micromamba_sha256=366cd9cd8be14df1ab8ed50352a82111082a36686b2d389fdb79a92c3fafb3e3

die() {
  echo "dev: $*" >&2
  exit 1
}

download() {
  if command -v curl >/dev/null; then
    curl --fail --silent --show-error --location --connect-timeout 20 --output "$2" "$1"
  elif command -v wget >/dev/null; then
    wget --no-verbose --timeout=20 --tries=2 --output-document="$2" "$1"
  else
    die "downloading micromamba needs curl or wget"
  fi
}

download_micromamba() {
  [[ $(uname -sm) == "Linux x86_64" ]] || die "no micromamba is pinned for $(uname -sm); put one on PATH"
  local target=$1 partial=$1.partial digest
  echo "dev: downloading micromamba $micromamba_release" >&2
  if ! download "$micromamba_url" "$partial"; then
    rm -f "$partial"
    die "could not download $micromamba_url; put micromamba, mamba or conda on PATH"
  fi
  digest=$(sha256sum "$partial" | cut -d' ' -f1)
  if [[ $digest != "$micromamba_sha256" ]]; then
    rm -f "$partial"
    die "$micromamba_url has SHA-256 $digest, not $micromamba_sha256"
  fi
  chmod +x "$partial"
  mv "$partial" "$target"
}

# create_environment PREFIX FILE
create_environment() {
  local own=$SKIFF_CACHE/micromamba-$micromamba_release
  if command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$1" --file "$2"
  elif command -v mamba >/dev/null; then
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true mamba env create --quiet --prefix "$1" --file "$2"
  elif command -v conda >/dev/null; then
    CONDA_ALWAYS_YES=true conda env create --quiet --prefix "$1" --file "$2"
  else
    [[ -x $own ]] || download_micromamba "$own"
    MAMBA_ROOT_PREFIX=$SKIFF_CACHE/mamba "$own" create --yes --quiet --prefix "$1" --file "$2"
  fi
}
