#!/bin/sh
# Installs the Debian packages of whichever programs are missing.
# Usage: need.sh PROGRAM[:PACKAGE]...
set -eu

missing=
for need; do
	command -v "${need%:*}" >/dev/null || missing="$missing ${need#*:}"
done
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
	echo "Install these with this system's package manager, and run this again:$missing" >&2
	exit 1
fi
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo

echo "Installing$missing"
# make runs several of these at once, and apt does not wait for another's update. So they take turns.
# One broken third-party source fails the update, and need not stop the install.
# shellcheck disable=SC2086 # A list of words.
$sudo flock --close /var/lib/apt sh -c '
	apt-get -qq update
	DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends -o DPkg::Lock::Timeout=300 "$@" >/dev/null
' sh $missing
