#!/bin/sh
# Runs clang-tidy on several cores, and prints only what it objects to: tidy.sh BUILD JOBS FILE...
set -eu

build=$1 jobs=$2
shift 2
# shellcheck disable=SC2016
printf '%s\n' "$@" | xargs -P "$jobs" -n 4 sh -c \
    'report=$(clang-tidy -p "$0" --quiet "$@" 2>&1) || { printf "%s\n" "$report"; exit 1; }' "$build"
