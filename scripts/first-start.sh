#!/bin/sh
# Times the README's first command from empty caches, for an earlier commit and for HEAD, and prints the ratio.
# It needs an idle machine that can already run computers, 10 GB of disk and a quarter of an hour.
# Usage: first-start.sh [COMMIT]
set -eu

cd "$(dirname "$0")/.."
work=$(mktemp -d "${TMPDIR:-/var/tmp}/cubicle-first-start.XXXXXX")
unset CGO_ENABLED
export CUBICLE_HOME="$work/home" CUBICLE_CACHE="$work/cache" GOCACHE="$work/go-build" GOMODCACHE="$work/go-mod"
export GOFLAGS=-modcacherw CUBICLE_NETWORK=off BROWSER=none

clean() {
	cubicle=$CUBICLE_HOME/bin/cubicle
	if [ -x "$cubicle" ]; then
		"$cubicle" rm --all --yes >&2 || true
		"$cubicle" down >&2 || true
		"$cubicle" __local enter run rm -rf "$CUBICLE_HOME" "$CUBICLE_CACHE"
	fi
	rm -rf "${work:?}"/*
}
trap 'clean; rmdir "$work"' EXIT
trap 'exit 130' INT TERM

# measure sets seconds.
measure() {
	mkdir "$work/source"
	git archive "$1" | tar -xC "$work/source"
	command=$(grep -m1 -oE 'go run \./cmd/[a-z ]+ --yes' "$work/source/README.md")
	sync
	began=$(date +%s)
	(cd "$work/source" && $command >&2)
	seconds=$(($(date +%s) - began))
	clean
	echo "$1: $command: $seconds s"
}

measure "${1:-7cf57d3}"
before=$seconds
measure HEAD
awk "BEGIN { printf \"%.2f times as long; the target is at most 0.6\n\", $seconds / $before }"
