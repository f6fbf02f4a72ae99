#!/bin/sh
# Runs mmdebstrap for a recipe that lies unpacked in $WORK, leaving the root in $ROOT.
# Usage: build.sh MMDEBSTRAP-OPTION... (with WORK, ROOT, DEBS, SUITE and MIRROR set)
set -eu
umask 022
export TMPDIR="$WORK/tmp"

# Packages move in and out of $DEBS as hard links, so none is ever half there.
keep_debs='find "$1/var/cache/apt/archives" -maxdepth 1 -name "*.deb" -exec cp -ln -t "$DEBS" {} + || true'
# With --dpkgopt, each essential package would pass a slow filter. dpkg unpacks them all again, and brings back what is included.
drop_excluded='cd "$1" && rm -rf $(sed -n "s|^path-exclude=/||p" "$WORK/dpkg.cfg")'
# The set-up builds the font cache, so fontconfig's own run is spared.
hide_fc_cache='chroot "$1" dpkg-divert --quiet --no-rename /usr/bin/fc-cache && ln -s true "$1/usr/bin/fc-cache"'
show_fc_cache='rm "$1/usr/bin/fc-cache" && chroot "$1" dpkg-divert --quiet --rename --remove /usr/bin/fc-cache'
# The other packages are fetched while the essential ones are installed, and over several connections, since most are small.
# apt trusts a cached package of the right size, so each batch moves there only once its hashes are checked. apt fetches what fails here.
export FETCH_BATCH='cd "$(mktemp -d -p "$WORK/tmp")" && /usr/lib/apt/apt-helper download-file "$@" && mv ./*.deb "$ROOT/var/cache/apt/archives"'
start_fetch='exec 9>"$WORK/tmp/fetch.lock" >"$WORK/tmp/fetch.log" 2>/dev/null
flock 9
export APT_CONFIG="$MMDEBSTRAP_APT_CONFIG"
{
	apt-get install -qq --print-uris -o Acquire::ForceHash=SHA256 -o Debug::NoLocking=true -o Dir::State::status=/dev/null -o Dir::Cache::pkgcache= \
		$(echo "$MMDEBSTRAP_INCLUDE" | tr , " ") | cut -d " " -f 1,2,4 >"$WORK/tmp/wanted"
	echo "I: fetching $(wc -l <"$WORK/tmp/wanted") packages"
	xargs -r -L 40 -P 4 sh -c "$FETCH_BATCH" fetch <"$WORK/tmp/wanted" | grep --line-buffered ^Get:
} &'
await_fetch='tail -n +1 -f "$WORK/tmp/fetch.log" & flock "$WORK/tmp/fetch.lock" true; kill $!'
# 70debconf is set aside, since it would open every package once more, to ask questions that nobody answers.
mmdebstrap --verbose --mode=unshare --variant=apt --format=directory \
	--skip=download/empty --skip=essential/unlink --skip=check/signed-by \
	--aptopt='Acquire::Retries "3"' --aptopt='APT::Sandbox::User "root"' \
	--setup-hook='mkdir -p "$1/var/cache/apt/archives" && find "$DEBS" -name "*.deb" -exec cp -l -t "$1/var/cache/apt/archives" {} +' \
	--extract-hook='cat "$WORK/dpkg.cfg" >"$1/etc/dpkg/dpkg.cfg.d/cubicle"' \
	--extract-hook="$drop_excluded" \
	--extract-hook="$start_fetch" \
	--essential-hook="$await_fetch" \
	--essential-hook='mv "$1/etc/apt/apt.conf.d/70debconf" "$WORK/tmp"' \
	--customize-hook='mv "$WORK/tmp/70debconf" "$1/etc/apt/apt.conf.d"' \
	--essential-hook="$hide_fc_cache" \
	--customize-hook="$show_fc_cache" \
	--customize-hook="$keep_debs" \
	--customize-hook='cp -R --no-preserve=mode "$WORK/files/." "$1/"' \
	--customize-hook='chroot "$1" env -i PATH=/usr/sbin:/usr/bin /bin/sh <"$WORK/setup.sh"' \
	--customize-hook='cd "$1/etc" && rm -f resolv.conf hostname apt/apt.conf.d/99mmdebstrap && echo "nameserver 127.0.0.1" >resolv.conf && touch hostname hosts machine-id' \
	"$@" -- "$SUITE" "$ROOT" ${MIRROR:+"$MIRROR"}
