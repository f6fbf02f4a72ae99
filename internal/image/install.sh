#!/bin/sh
# Installs the packages of a recipe, which lies in /tmp/recipe, over Debian's base image. It runs inside that root, as root.
# MIRROR, if it is set, becomes the only source.
set -eu
export DEBIAN_FRONTEND=noninteractive

if [ -n "${MIRROR:-}" ]; then
	rm -f /etc/apt/sources.list.d/debian.sources
	echo "deb $MIRROR $(. /etc/os-release && echo "$VERSION_CODENAME") main" >/etc/apt/sources.list
fi
apt-get -o Acquire::Retries=3 update
xargs apt-get -o Acquire::Retries=3 install --yes --no-install-recommends </tmp/recipe/packages.txt
apt-get clean
rm -rf /var/lib/apt/lists/*
