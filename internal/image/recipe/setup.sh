#!/bin/sh
# Turns a Debian root that holds the recipe's packages and files into a template.
# It runs inside that root, as root, and needs no network.
set -eu

useradd --uid 1000 --user-group --create-home --shell /bin/bash agent
install -d -o agent -g agent /workspace
install -d /.cubicle/bin /.cubicle/link
chmod 0440 /etc/sudoers.d/agent
echo LANG=C.UTF-8 >/etc/locale.conf
echo 'debconf debconf/frontend select Noninteractive' | debconf-set-selections
ln -s python3 /usr/bin/python

[ -e /usr/local/bin/cubicle-session ] || exit 0
chmod 0755 /usr/local/bin/cubicle-session

# These flags assume a GPU, fetch extensions, sign in to Google or move shared memory to the disk.
for name in apikeys default-flags dev-shm extensions; do
	: >"/etc/chromium.d/$name"
done

# The menu lists what an agent works with, and no settings dialogs.
mkdir -p /usr/local/share/applications
for entry in /usr/share/applications/*.desktop; do
	case ${entry##*/} in
	chromium.desktop | thunar.desktop | xfce4-terminal.desktop | org.xfce.mousepad.desktop | org.xfce.ristretto.desktop) ;;
	*) sed '/^NoDisplay=/d; /^\[Desktop Entry\]/a NoDisplay=true' "$entry" >"/usr/local/share/applications/${entry##*/}" ;;
	esac
done
update-desktop-database
glib-compile-schemas --strict /usr/share/glib-2.0/schemas

# The font cache holds the times of these folders. Packing an image changes
# recent times, and every first start would then scan all fonts again.
find /usr/share/fonts /usr/local/share/fonts -type d -exec touch -d 2025-01-01T00:00:00Z {} +
fc-cache --really-force --system-only

install -d -o agent -g agent /home/agent/Desktop
chown -R agent:agent /home/agent
