#!/bin/sh
# Runs mmdebstrap for a recipe that lies unpacked in $WORK, leaving $WORK/image/rootfs.tar.
# Usage: build.sh MMDEBSTRAP-OPTION... (with WORK, DEBS, SUITE and MIRROR set)
set -eu
umask 022

# An interrupted build leaves its root here.
export TMPDIR="$WORK/tmp"
rm -rf "$TMPDIR"
mkdir "$TMPDIR"
trap 'rm -rf "$TMPDIR"' EXIT

# Packages move in and out of $DEBS as hard links, so none is ever half there.
keep_debs='find "$1/var/cache/apt/archives" -maxdepth 1 -name "*.deb" -exec cp -ln -t "$DEBS" {} + || true'
mmdebstrap --verbose --mode=unshare --variant=apt --format=tar \
	--skip=download/empty --skip=essential/unlink --skip=check/signed-by \
	--dpkgopt="$WORK/dpkg.cfg" \
	--aptopt='Acquire::Retries "3"' --aptopt='APT::Sandbox::User "root"' \
	--setup-hook='mkdir -p "$1/var/cache/apt/archives" && find "$DEBS" -name "*.deb" -exec cp -l -t "$1/var/cache/apt/archives" {} +' \
	--customize-hook="$keep_debs" \
	--customize-hook='cp -R --no-preserve=mode "$WORK/files/." "$1/"' \
	--customize-hook='chroot "$1" env -i PATH=/usr/sbin:/usr/bin /bin/sh <"$WORK/setup.sh"' \
	--customize-hook='cd "$1/etc" && rm -f resolv.conf hostname apt/apt.conf.d/99mmdebstrap && echo "nameserver 127.0.0.1" >resolv.conf && touch hostname hosts machine-id' \
	"$@" -- "$SUITE" "$WORK/image/rootfs.tar" ${MIRROR:+"$MIRROR"}
chmod 0755 "$WORK/image"
chmod 0644 "$WORK/image/rootfs.tar"
sync "$WORK/image/rootfs.tar"
