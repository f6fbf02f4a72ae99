#!/bin/sh
# Runs a command beside a Docker engine of its own, whose address is in CUBICLE_TEST_ENGINE.
# The engine has its own socket, data and network namespace, so the host's engine and firewall
# are left alone. Its images are kept from run to run.
# Usage: with-docker.sh COMMAND...
set -eu
[ -z "${CUBICLE_TEST_ENGINE:-}" ] || exec "$@"

data=${CUBICLE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/cubicle}/test-engine
mkdir -p "$data"
exec 9>"$data/lock"
flock 9
# A socket's path must be short.
run=$(mktemp -d /tmp/cubicle-engine.XXXXXX)
echo '{}' >"$run/daemon.json"
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo

# dockerd adopts the host's containerd if it finds its socket, so it gets an empty /run.
$sudo unshare --net --mount sh -c 'mount -t tmpfs tmpfs /run && mount --make-rshared / && exec "$@"' sh \
	dockerd --config-file "$run/daemon.json" --host "unix://$run/sock" --group "$(id -g)" --pidfile "$run/pid" \
	--data-root "$data/root" --exec-root /run/docker --bridge none --iptables=false --ip-forward=false >"$data/log" 2>&1 &
engine=$!
trap '$sudo kill "$(cat "$run/pid")" || true; wait; $sudo rm -rf "$run"' EXIT
trap 'exit 130' INT TERM

tries=0
until curl --silent --fail --max-time 30 --output /dev/null --unix-socket "$run/sock" http://engine/_ping; do
	tries=$((tries + 1))
	if [ "$tries" -gt 600 ] || [ ! -d "/proc/$engine" ]; then
		echo "dockerd did not start:" >&2
		tail "$data/log" >&2
		exit 1
	fi
	sleep 0.1
done
CUBICLE_TEST_ENGINE=unix://$run/sock "$@" 9>&-
