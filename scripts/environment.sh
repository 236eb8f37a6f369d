# shellcheck shell=bash
# Makes the toolchain of environment.yml and the packages of package.json available. Expects $root.

: "${root:?}"
SKIFF_CACHE=${SKIFF_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/skiff}
# shellcheck source=scripts/micromamba.sh
source "$root/scripts/micromamba.sh"

install_toolchain() (
  flock 9
  [[ -f $SKIFF_ENV/.complete ]] && return
  echo "dev: installing the toolchain in $SKIFF_ENV; this happens once" >&2
  rm -rf "$SKIFF_ENV" # what an interrupted run left
  create_environment "$SKIFF_ENV" "$root/environment.yml" >&2 || die "could not install environment.yml"
  touch "$SKIFF_ENV/.complete"
) 9>"$SKIFF_CACHE/environment.lock"

install_packages() (
  cd "$root" || exit
  # An `npm install --global` or `--omit=dev` of Skiff hands its settings down to here.
  npm ci --loglevel=error --ignore-scripts --no-global --include=dev >&2 || die "could not install package.json"
  cp package-lock.json node_modules/.installed
)

# Prints the folder of a virtual environment that holds the requirements file $1, which it installs once.
python_environment() (
  local folder
  folder=$SKIFF_ENV-python-$(sha256sum <"$1" | cut -c1-12)
  flock 9
  if [[ ! -f $folder/.complete ]]; then
    python -m venv --clear "$folder" >&2 || die "could not create $folder"
    "$folder/bin/pip" install --quiet -r "$1" >&2 || die "could not install $1"
    touch "$folder/.complete"
  fi
  echo "$folder"
) 9>"$SKIFF_CACHE/python.lock"

enter_environment() {
  # Named by content, so checkouts share an environment exactly when they ask for the same one.
  SKIFF_ENV=$SKIFF_CACHE/env-$(grep -v '^ *#' "$root/environment.yml" | sha256sum | cut -c1-12)
  mkdir -p "$SKIFF_CACHE"
  [[ -f $SKIFF_ENV/.complete ]] || install_toolchain
  export SKIFF_CACHE SKIFF_ENV PATH=$SKIFF_ENV/bin:$root/node_modules/.bin:$PATH
  export CCACHE_DIR=$SKIFF_CACHE/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
  export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
  cmp -s "$root/package-lock.json" "$root/node_modules/.installed" || install_packages
}
