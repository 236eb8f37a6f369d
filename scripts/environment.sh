# shellcheck shell=bash
# Makes the toolchain of environment.yml and the packages of package.json available. Expects $root.

SKIFF_CACHE=${SKIFF_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/skiff}

enter_environment() {
  # Named by content, so checkouts share an environment exactly when they ask for the same one.
  SKIFF_ENV=$SKIFF_CACHE/env-$(grep -v '^ *#' "$root/environment.yml" | sha256sum | cut -c1-12)
  mkdir -p "$SKIFF_CACHE"
  if [[ ! -f $SKIFF_ENV/.complete ]]; then
    (
      flock 9
      [[ -f $SKIFF_ENV/.complete ]] || {
        micromamba create --yes --quiet --prefix "$SKIFF_ENV" --file "$root/environment.yml" >&2
        touch "$SKIFF_ENV/.complete"
      }
    ) 9>"$SKIFF_CACHE/environment.lock"
  fi
  export SKIFF_CACHE SKIFF_ENV PATH=$SKIFF_ENV/bin:$root/node_modules/.bin:$PATH
  export CCACHE_DIR=$SKIFF_CACHE/ccache CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
  export CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
  if [[ -f $root/package-lock.json ]] && ! cmp -s "$root/package-lock.json" "$root/node_modules/.installed"; then
    (cd "$root" && npm ci --silent --ignore-scripts >&2 && cp package-lock.json node_modules/.installed)
  fi
}
