#!/bin/sh
# Runs clang-tidy on several cores, and prints only what it objects to: tidy.sh JOBS FILE...
set -eu

jobs=$1
shift
# shellcheck disable=SC2016
printf '%s\n' "$@" | xargs -P "$jobs" -n 4 sh -c \
    'report=$(clang-tidy -p build --quiet "$@" 2>&1) || { printf "%s\n" "$report"; exit 1; }' tidy
