#!/bin/sh
# Follows either script that builds $ROOT, and packs that into $WORK/image/rootfs.tar.
set -eu
echo "I: creating tarball"
# The disk writes while tar still reads.
while sleep 0.5; do sync "$WORK/image/rootfs.tar"; done &
writer=$!
trap 'kill "$writer" 2>/dev/null || true' EXIT
# Other attributes, such as SELinux's labels, are the host's.
chroot "$ROOT" /usr/bin/env -i /usr/bin/tar --create --blocking-factor=1024 --sort=name --numeric-owner --format=pax \
	--pax-option=delete=atime,delete=ctime --xattrs --xattrs-include=security.capability --xattrs-include='user.*' \
	--exclude='./dev/*' --directory / . >"$WORK/image/rootfs.tar"
chmod 0755 "$WORK/image"
chmod 0644 "$WORK/image/rootfs.tar"
sync "$WORK/image/rootfs.tar"
