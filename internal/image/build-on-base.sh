#!/bin/sh
# Does what the Dockerfile does, in a chroot, for a host without mmdebstrap. The recipe lies unpacked in $WORK,
# and Debian's base image is $WORK/base.tar. It leaves the root in $ROOT.
# It needs mount and PID namespaces of its own, and WORK, ROOT, SUITE and MIRROR set.
# The lines that start with "I:" are mmdebstrap's, from which progress is read.
set -eu
umask 022
inside() { chroot "$ROOT" /usr/bin/env -i PATH=/usr/sbin:/usr/bin LC_ALL=C.UTF-8 "$@"; }

mkdir "$ROOT"
tar -x -p --numeric-owner --exclude='dev/*' --exclude='./dev/*' -f "$WORK/base.tar" -C "$ROOT"
if ! inside grep -qx "VERSION_CODENAME=$SUITE" /etc/os-release; then
	echo "E: the base image is not Debian $SUITE, so set docker_base to one that is"
	exit 1
fi

# A user namespace cannot make devices, so the host's are bound.
mkdir -p "$ROOT/dev" "$ROOT/proc" "$ROOT/tmp/recipe"
mount -t proc proc "$ROOT/proc"
mount -t tmpfs -o mode=755 tmpfs "$ROOT/dev"
for device in full null random tty urandom zero; do
	touch "$ROOT/dev/$device"
	mount --bind "/dev/$device" "$ROOT/dev/$device"
done
mkdir -m 1777 "$ROOT/dev/shm"
ln -s /proc/self/fd "$ROOT/dev/fd"
ln -s fd/0 "$ROOT/dev/stdin"
ln -s fd/1 "$ROOT/dev/stdout"
ln -s fd/2 "$ROOT/dev/stderr"
for file in hosts resolv.conf; do
	rm -f "$ROOT/etc/$file"
	[ ! -e "/etc/$file" ] || cat "/etc/$file" >"$ROOT/etc/$file"
done

cat "$WORK/dpkg.cfg" >"$ROOT/etc/dpkg/dpkg.cfg.d/cubicle"
cp "$WORK/packages.txt" "$WORK/install.sh" "$WORK/setup.sh" "$ROOT/tmp/recipe"
echo "I: running apt-get update"
echo "I: installing remaining packages"
inside MIRROR="$MIRROR" http_proxy="${http_proxy:-}" https_proxy="${https_proxy:-}" no_proxy="${no_proxy:-}" sh /tmp/recipe/install.sh
echo "I: running --customize-hook"
cp -R --no-preserve=mode "$WORK/files/." "$ROOT/"
inside sh /tmp/recipe/setup.sh
inside sh -ec 'rm -r /tmp/recipe; cd /etc; echo "nameserver 127.0.0.1" >resolv.conf; : >hostname; : >hosts; : >machine-id'
umount -l "$ROOT/dev" "$ROOT/proc"
