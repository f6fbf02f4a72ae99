#!/bin/sh
# Prints the folder that has the kernel, initrd and disk of a Debian 13 host for e2e/debian, after building them if the cache lacks them.
# The host has systemd, AppArmor and Podman, and an ordinary user, ann, who may use sudo.
set -eu

scripts=$(cd "$(dirname "$0")" && pwd)
cache=${CUBICLE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/cubicle}/test-debian
disk=$cache/$(sha256sum <"$0" | cut -c-12)
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo

# The test's way in is a login session of ann's on a serial port. It reads a script from each
# line, and answers with a line that has the exit status and the output. Both are in base64.
write_shell() {
	mkdir -p "$1/usr/local/bin" "$1/etc/systemd/system"
	cat >"$1/usr/local/bin/test-shell" <<-'END'
		while read -r script; do
			output=$(mktemp)
			bash -e -o pipefail -c "$(echo "$script" | base64 -d)" >"$output" 2>&1 </dev/null
			echo "$? $(base64 -w0 "$output")"
			rm "$output"
		done
	END
	cat >"$1/etc/systemd/system/test-shell.service" <<-'END'
		[Unit]
		After=systemd-user-sessions.service systemd-logind.service
		[Service]
		User=ann
		PAMName=login
		Environment=XDG_SESSION_CLASS=user XDG_SESSION_TYPE=tty
		WorkingDirectory=~
		StandardInput=file:/dev/virtio-ports/shell
		StandardOutput=file:/dev/virtio-ports/shell
		StandardError=journal+console
		ExecStart=/bin/sh -c 'echo ready; . /usr/local/bin/test-shell'
		[Install]
		WantedBy=multi-user.target
	END
}

build() {
	work=$cache/work
	$sudo rm -rf "${cache:?}"/*/
	mkdir "$work" "$work/disk"
	cat "$scripts"/../internal/image/keys/*.gpg >"$work/keys.gpg"
	write_shell "$work/files"
	$sudo unshare --mount mmdebstrap --mode=root --variant=apt --skip=check/signed-by --keyring="$work/keys.gpg" \
		--aptopt='Acquire::Retries "3"' --aptopt='APT::Sandbox::User "root"' --dpkgopt=force-unsafe-io \
		--include=linux-image-cloud-"$(dpkg --print-architecture)",systemd-sysv,udev,dbus-user-session,libpam-systemd,login,sudo,procps \
		--include=apparmor,runc,uidmap,mmdebstrap,mount,podman,crun \
		--customize-hook="sync-in '$work/files' /" \
		--customize-hook='chroot "$1" sh -ec "
			useradd --create-home --shell /bin/bash ann
			echo \"ann ALL=(ALL) NOPASSWD:ALL\" >/etc/sudoers.d/ann
			echo debian >/etc/hostname
			echo 127.0.0.1 localhost debian >/etc/hosts
			systemd-machine-id-setup
			systemctl enable test-shell"' \
		trixie "$work/root" ${CUBICLE_MIRROR:+"$CUBICLE_MIRROR"}
	cp "$work"/root/boot/vmlinuz-* "$work/disk/kernel"
	$sudo cat "$work"/root/boot/initrd.img-* | cat >"$work/disk/initrd"
	truncate --size 32G "$work/disk/root.ext4"
	$sudo mkfs.ext4 -q -i 65536 -J size=64 -d "$work/root" "$work/disk/root.ext4"
	mv "$work/disk" "$disk"
	$sudo rm -rf "$work"
}

mkdir -p "$cache"
exec 9>"$cache/lock"
flock 9
if [ ! -d "$disk" ]; then
	"$scripts/need.sh" mmdebstrap mount unshare:util-linux mkfs.ext4:e2fsprogs >&2
	build >&2
fi
echo "$disk"
