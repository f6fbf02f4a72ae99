#!/bin/sh
# The node of with-cluster.sh, which runs this as root in new namespaces. It ends when RUN/stop appears.
# Usage: cluster-node.sh RUN DATA USER_ID
set -eu
run=$1 data=$2 owner=$3
root=$(cd "$(dirname "$0")/.." && pwd)
PATH=$data/programs/bin:$PATH:/usr/sbin:/sbin
trap 'touch "$run/failed"' EXIT
cd "$run"

# This process's id outside its namespace, read from the host's /proc beneath ours.
umount /proc
read -r pid _ </proc/self/stat
mount -t proc proc /proc
echo "$pid" >pid

# The kubelet has fixed paths, and insists on these sysctls. The host's files and values stay as they are.
for folder in /run /var/lib /var/log; do mount -t tmpfs tmpfs $folder; done
for pair in kernel/panic=10 kernel/panic_on_oops=1 vm/overcommit_memory=1 vm/panic_on_oom=0 \
	kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
	file=$(mktemp -p /run)
	echo "${pair#*=}" >"$file"
	mount --bind "$file" "/proc/sys/${pair%=*}"
done
mount --make-rshared /
hostname node

# The API server listens on its Service's address, so Pods reach it with no kube-proxy.
api=10.96.0.1
ip link set lo up
ip address add $api/32 dev lo

# await COMMAND... allows for a machine that is busy.
await() {
	for _ in $(seq 1200); do
		[ ! -e stop ] || exit 1
		"$@" >last 2>&1 && return
		sleep 0.5
	done
	echo "Gave up on: $*"
	cat last
	exit 1
}
start() { "$@" >"$data/$1.log" 2>&1 & }
kubeconfig() {
	cat <<-END
		{"apiVersion": "v1", "kind": "Config", "current-context": "test",
		 "clusters": [{"name": "test", "cluster": {"server": "https://$api", "certificate-authority": "$run/cert"}}],
		 "users": [{"name": "test", "user": {"token": "$1"}}],
		 "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}]}
	END
}

openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext "subjectAltName=IP:$api" -keyout key -out cert
token=$(openssl rand -hex 16)
echo "$token,admin,admin,system:masters" >tokens
kubeconfig "$token" >./admin
export KUBECONFIG="$run/admin" KUBECACHEDIR=/run/kubectl

start etcd --data-dir /run/etcd
start kube-apiserver --etcd-servers http://127.0.0.1:2379 --bind-address $api --advertise-address $api --secure-port 443 \
	--tls-cert-file cert --tls-private-key-file key --token-auth-file tokens --authorization-mode RBAC --allow-privileged \
	--service-account-issuer test --service-account-key-file cert --service-account-signing-key-file key \
	--service-cluster-ip-range 10.96.0.0/24 --endpoint-reconciler-type none --kubelet-preferred-address-types InternalIP

# The bridge enforces no NetworkPolicy, so the tests see what holds without one.
mkdir cni
cat >cni/bridge.conflist <<END
{"cniVersion": "0.4.0", "name": "pods", "plugins": [{"type": "bridge", "bridge": "pods", "isGateway": true,
 "ipam": {"type": "host-local", "subnet": "10.244.0.0/24", "routes": [{"dst": "0.0.0.0/0"}]}}]}
END
cat >containerd.toml <<END
version = 2
root = "$data/containerd"
[plugins."io.containerd.internal.v1.opt"]
path = "/run/opt"
[plugins."io.containerd.grpc.v1.cri"]
sandbox_image = "localhost/pause:1"
restrict_oom_score_adj = true
disable_apparmor = true
cni = {bin_dir = "/usr/lib/cni", conf_dir = "$run/cni"}
END
start containerd --config containerd.toml

mkdir pause
tar --create --file pause/layer.tar --directory "$(dirname "$(command -v catatonit)")" catatonit
cat >pause/config.json <<END
{"os": "linux", "architecture": "$(dpkg --print-architecture)", "config": {"Entrypoint": ["/catatonit", "-P"]},
 "rootfs": {"type": "layers", "diff_ids": ["sha256:$(sha256sum <pause/layer.tar | cut -d' ' -f1)"]}}
END
echo '[{"Config": "config.json", "RepoTags": ["localhost/pause:1"], "Layers": ["layer.tar"]}]' >pause/manifest.json
tar --create --file pause.tar --directory pause manifest.json config.json layer.tar
await ctr --namespace k8s.io images import pause.tar

mkdir -p kubelet/seccomp
cp "$root/internal/backend/syscalls/seccomp.json" kubelet/seccomp/cubicle.json
cat >kubelet.yaml <<END
apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
authentication: {anonymous: {enabled: true}, webhook: {enabled: false}}
authorization: {mode: AlwaysAllow}
cgroupDriver: cgroupfs
cgroupsPerQOS: false
enforceNodeAllocatable: []
protectKernelDefaults: true
failSwapOn: false
serializeImagePulls: false
registryPullQPS: 0
makeIPTablesUtilChains: false
resolvConf: ""
evictionHard: {memory.available: 100Mi}
imageGCHighThresholdPercent: 100
END

await kubectl get --raw /readyz
start kubelet --config kubelet.yaml --kubeconfig admin --root-dir "$run/kubelet" --node-ip $api
start kube-scheduler --kubeconfig admin --leader-elect=false --secure-port 0
start kube-controller-manager --kubeconfig admin --leader-elect=false --secure-port 0 --root-ca-file cert \
	--controllers persistentvolume-binder,pvc-protection,serviceaccount,root-ca-cert-publisher,statefulset,garbagecollector,nodelifecycle,resourcequota

# There is no provisioner, so claims take these volumes, once each.
{
	cat "$root/deploy/kubernetes/access.yaml"
	for n in $(seq 80); do
		mkdir -m 777 "volume-$n"
		cat <<-END
			---
			{apiVersion: v1, kind: PersistentVolume, metadata: {name: volume-$n},
			 spec: {capacity: {storage: 50Gi}, accessModes: [ReadWriteOnce], hostPath: {path: $run/volume-$n}}}
		END
	done
} | kubectl create --validate=strict --filename - >/dev/null
kubeconfig "$(kubectl create token cubicle --namespace cubicle --duration 24h)" >daemon
await kubectl get serviceaccount default --namespace cubicle-computers
await kubectl wait node/node --for condition=Ready
untainted() { [ -z "$(kubectl get node node --output 'jsonpath={.spec.taints}')" ]; }
await untainted
chown "$owner" admin daemon cert
touch ready
until [ -e stop ] || [ ! -d "$run" ]; do sleep 0.2; done
