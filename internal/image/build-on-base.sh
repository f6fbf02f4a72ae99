#!/bin/sh
# Does what the Dockerfile does, in a chroot, for a host without mmdebstrap. The recipe lies unpacked in $WORK,
# and Debian's base image is $WORK/base.tar. It leaves $WORK/image/rootfs.tar.
# It needs mount and PID namespaces of its own, and WORK, SUITE and MIRROR set.
# The lines that start with "I:" are mmdebstrap's, from which progress is read.
set -eu
umask 022
root=$WORK/tmp
inside() { chroot "$root" /usr/bin/env -i PATH=/usr/sbin:/usr/bin LC_ALL=C.UTF-8 "$@"; }
unmount() { umount -l "$root/dev" "$root/proc"; }

# An interrupted build leaves its root here.
rm -rf "$root"
mkdir "$root"
trap 'unmount 2>/dev/null || true; rm -rf "$root"' EXIT
tar -x -p --numeric-owner --exclude='dev/*' --exclude='./dev/*' -f "$WORK/base.tar" -C "$root"
if ! inside grep -qx "VERSION_CODENAME=$SUITE" /etc/os-release; then
	echo "E: the base image is not Debian $SUITE, so set docker_base to one that is"
	exit 1
fi

# A user namespace cannot make devices, so the host's are bound.
mkdir -p "$root/dev" "$root/proc" "$root/tmp/recipe"
mount -t proc proc "$root/proc"
mount -t tmpfs -o mode=755 tmpfs "$root/dev"
for device in full null random tty urandom zero; do
	touch "$root/dev/$device"
	mount --bind "/dev/$device" "$root/dev/$device"
done
mkdir -m 1777 "$root/dev/shm"
ln -s /proc/self/fd "$root/dev/fd"
ln -s fd/0 "$root/dev/stdin"
ln -s fd/1 "$root/dev/stdout"
ln -s fd/2 "$root/dev/stderr"
for file in hosts resolv.conf; do
	rm -f "$root/etc/$file"
	[ ! -e "/etc/$file" ] || cat "/etc/$file" >"$root/etc/$file"
done

cat "$WORK/dpkg.cfg" >"$root/etc/dpkg/dpkg.cfg.d/cubicle"
cp "$WORK/packages.txt" "$WORK/install.sh" "$WORK/setup.sh" "$root/tmp/recipe"
echo "I: running apt-get update"
echo "I: installing remaining packages"
inside MIRROR="$MIRROR" http_proxy="${http_proxy:-}" https_proxy="${https_proxy:-}" no_proxy="${no_proxy:-}" sh /tmp/recipe/install.sh
echo "I: running --customize-hook"
cp -R --no-preserve=mode "$WORK/files/." "$root/"
inside sh /tmp/recipe/setup.sh
inside sh -ec 'rm -r /tmp/recipe; cd /etc; echo "nameserver 127.0.0.1" >resolv.conf; : >hostname; : >hosts; : >machine-id'
unmount

echo "I: creating tarball"
# Other attributes, such as SELinux's labels, are the host's.
inside tar --create --sort=name --numeric-owner --format=pax --xattrs --xattrs-include=security.capability --xattrs-include='user.*' \
	--directory / . >"$WORK/image/rootfs.tar"
chmod 0755 "$WORK/image"
sync "$WORK/image/rootfs.tar"
