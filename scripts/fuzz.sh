#!/usr/bin/env bash
# `./dev fuzz [TARGET] [SECONDS]`. The first argument is the fuzzers' folder, or --targets to print what to build.
set -euo pipefail

folder=$1
shift
targets=(channel cookies css html policy receipts url)
if [[ ! ${1:-0} =~ ^[0-9]+$ ]]; then
  [[ " ${targets[*]} " == *" $1 "* ]] || { echo "dev: no fuzz target '$1'; there are ${targets[*]}" >&2 && exit 1; }
  targets=("$1")
  shift
fi
seconds=${1:-600}
[[ $seconds =~ ^[1-9][0-9]*$ ]] || { echo "dev: '$seconds' is not a number of seconds" >&2 && exit 1; }
if [[ $folder == --targets ]]; then
  printf '%s_fuzzer\n' "${targets[@]}"
  exit
fi

export UBSAN_OPTIONS=print_stacktrace=1
status=0
for target in "${targets[@]}"; do
  export ASAN_OPTIONS=quarantine_size_mb=64
  # The fake stack would hide pointers from V8's collector, whose heap the leak check at exit cannot see into.
  [[ $target != css && $target != html ]] || ASAN_OPTIONS+=:detect_stack_use_after_return=0:detect_leaks=0
  mkdir -p "$folder/$target/corpus"
  cd "$folder/$target"
  if "../${target}_fuzzer" corpus -dict=dictionary -max_total_time="$seconds" -max_len=4096 -timeout=25 \
    -rss_limit_mb=4096 -detect_leaks=0 >log 2>&1; then
    echo "ok   $target: $(grep '^Done' log)"
  else
    grep -vE '^(#[0-9]|INFO:|"|\s+NEW_FUNC)' log | head -n 60
    echo "FAIL $target: the input and the log are in $PWD"
    status=1
  fi
done
exit $status
