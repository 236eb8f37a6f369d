#!/usr/bin/env bash
# Runs a command in a network namespace of its own, which has loopback and nothing else.
set -euo pipefail

PATH=$PATH:/usr/sbin:/sbin
if [[ $EUID == 0 ]]; then
  exec unshare --net sh -c 'ip link set lo up && exec "$@"' sh "$@"
fi
# Root of a user namespace may raise the interface. The command then runs as the user again.
exec unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh \
  unshare --map-user="$EUID" --map-group="$(id -g)" "$@"
