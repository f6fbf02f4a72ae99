#!/bin/sh
# Installs packages in a guest, offline, from the files that come as a tar stream.
# Usage: apt.sh DIR check|plan|install PACKAGE...
set -eu
dir=$1 step=$2
shift 2
root() { sudo -n env DEBIAN_FRONTEND=noninteractive LC_ALL=C.UTF-8 "$@"; }
# These options leave the computer's own sources and lists as they are. apt closes the descriptor of its
# progress for packages' scripts, so that must not be their standard output; and sudo passes on no other.
apt() {
	root sh -c 'exec "$@" 3>&1' sh apt-get -qq -o Dir::Etc::SourceList="$dir/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$dir/lists" \
		-o Dir::Cache::pkgcache="$dir/cache.bin" -o Dir::Cache::srcpkgcache= -o APT::Sandbox::User=root -o Acquire::Languages=none \
		-o DPkg::Lock::Timeout=300 -o Dpkg::Use-Pty=0 -o Dpkg::Options::=--force-confold --no-install-recommends "$@" </dev/null
}

case $step in
check)
	if ! grep -qsx VERSION_CODENAME=trixie /etc/os-release || ! root true; then
		echo "bundles need Debian 13 with sudo, as in the built-in templates" >&2
		exit 1
	fi
	if [ "$(dpkg-query -Wf '${db:Status-Status}\n' "$@" 2>/dev/null | grep -cx installed)" = $# ]; then
		echo present
	fi
	;;
plan)
	root rm -rf "$dir"
	root mkdir -p "$dir/lists/partial"
	root tar -xf - -C "$dir"
	# An earlier installation may have been cut off.
	[ -z "$(ls /var/lib/dpkg/updates)" ] || root dpkg --configure -a >&2 </dev/null || true
	apt update --error-on=any
	apt install --fix-broken --no-remove --print-uris "$@"
	;;
install)
	trap 'root rm -rf "$dir"' EXIT
	root mkdir -p "$dir/files" "$dir/home"
	root tar -xf - -C "$dir"
	apt install --fix-broken --no-remove -o APT::Status-Fd=3 "$@"
	root cp -R "$dir/files/." /
	cp -R --update=none "$dir/home/." ~
	;;
esac
