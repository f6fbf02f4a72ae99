#!/bin/sh
# Unpacks packages of Debian unstable into a folder, without what they depend on, unless the folder exists.
# The host's apt is not affected. Delete the folder to get newer ones.
# Usage: debian-sid.sh FOLDER PACKAGE...
set -eu

folder=$1
shift
[ ! -d "$folder" ] || exit 0
keys=$(cd "$(dirname "$0")/../internal/image/keys" && pwd)
work=$(mktemp -d "$folder.XXXXXX")
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial root
cat "$keys"/*.gpg >keys.gpg
echo "deb [signed-by=$work/keys.gpg] ${CUBICLE_MIRROR:-http://deb.debian.org/debian} sid main" >sources.list
apt_get() {
	apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$work/lists" \
		-o Dir::State::Status=/dev/null -o Dir::Cache="$work" -o APT::Sandbox::User=root -o Acquire::Retries=3 "$@"
}
apt_get update
apt_get download "$@"
for deb in *.deb; do
	dpkg-deb --extract "$deb" root
done
mv root "$folder"
