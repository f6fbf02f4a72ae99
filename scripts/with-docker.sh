#!/bin/sh
# Runs a command beside a container engine of its own, whose address is in CUBICLE_TEST_ENGINE.
# The engine has its own socket, data and network namespace, so the host's engine and firewall
# are left alone. Its images are kept from run to run.
# It is the host's dockerd. With --newest it is Debian unstable's, with the containerd image store. With --podman it is conda-forge's Podman.
# Usage: with-docker.sh [--newest | --podman] COMMAND...
set -eu
kind=
case $1 in --newest | --podman)
	kind=${1#-}
	shift
	;;
esac
[ -z "${CUBICLE_TEST_ENGINE:-}" ] || exec "$@"

scripts=$(dirname "$0")
data=${CUBICLE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/cubicle}/test-engine$kind
mkdir -p "$data"
exec 9>"$data/lock"
flock 9
programs=$PATH
case $kind in
-newest)
	"$scripts/debian-sid.sh" "$data/sid" docker.io containerd
	programs=$data/sid/usr/sbin:$data/sid/usr/bin:$PATH
	;;
-podman)
	podman=$("$scripts/conda.sh" podman podman=5.8.2)
	programs=${podman%/*}:$PATH
	;;
esac
# A socket's path must be short.
run=$(mktemp -d /tmp/cubicle-engine.XXXXXX)
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo

# dockerd adopts the host's containerd if it finds its socket, so an engine gets an empty /run.
start() {
	$sudo unshare --net --mount sh -c 'echo $$ >"$0" && mount -t tmpfs tmpfs /run && mount --make-rshared / && exec "$@"' "$run/pid" \
		env PATH="$programs" "$@" >"$data/log" 2>&1 &
	engine=$!
}
if [ "$kind" = -podman ]; then
	prefix=${podman%/bin/*}
	install -D -t "$run/.config/containers" "$prefix/etc/containers/policy.json"
	# Builds ask for more open files than root may have on some machines.
	cat >"$run/containers.conf" <<-END
		[containers]
		netns = "host"
		default_ulimits = ["nofile=1024:4096", "nproc=4096:4096"]
		[engine]
		lock_type = "file"
		helper_binaries_dir = ["$prefix/lib/podman"]
	END
	# Podman leaves each archive that is uploaded to it in its TMPDIR.
	$sudo rm -rf "$data/tmp"
	mkdir "$data/tmp"
	start HOME="$run" TMPDIR="$data/tmp" CONTAINERS_CONF_OVERRIDE="$run/containers.conf" \
		podman --root "$data/root" --runroot /run/containers --storage-driver overlay \
		--runtime runc --cgroup-manager cgroupfs --events-backend file system service --time 0 "unix://$run/sock"
else
	echo '{}' >"$run/daemon.json"
	[ "$kind" != -newest ] || echo '{"features": {"containerd-snapshotter": true}, "userland-proxy": false}' >"$run/daemon.json"
	start dockerd --config-file "$run/daemon.json" --host "unix://$run/sock" --group "$(id -g)" --pidfile /run/docker.pid \
		--data-root "$data/root" --exec-root /run/docker --bridge none --iptables=false --ip-forward=false
fi
trap '$sudo kill "$(cat "$run/pid")" || true; wait; $sudo rm -rf "$run"' EXIT
trap 'exit 130' INT TERM

tries=0
until $sudo curl --silent --fail --max-time 30 --output /dev/null --unix-socket "$run/sock" http://engine/_ping; do
	tries=$((tries + 1))
	if [ "$tries" -gt 600 ] || [ ! -d "/proc/$engine" ]; then
		echo "The engine did not start:" >&2
		tail "$data/log" >&2
		exit 1
	fi
	sleep 0.1
done
# Podman cannot be told whose its socket is.
$sudo chown "$(id -u)" "$run/sock"
CUBICLE_TEST_ENGINE=unix://$run/sock "$@" 9>&-
