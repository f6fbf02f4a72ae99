# What the kubernetes backend needs of a cluster, and all that its daemon may do there.
# Computers have a namespace of their own, so the daemon has no power over its own Pod or volume.
apiVersion: v1
kind: Namespace
metadata:
  name: cubicle
  labels:
    pod-security.kubernetes.io/enforce: restricted
---
apiVersion: v1
kind: Namespace
metadata:
  name: cubicle-computers
  labels:
    # The level baseline forbids NET_ADMIN, with which an init container takes a Pod off the
    # cluster's network. The admission policy at the end of this file stands in for it.
    pod-security.kubernetes.io/enforce: privileged
---
apiVersion: v1
kind: ServiceAccount
metadata:
  name: cubicle
  namespace: cubicle
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: cubicle
  namespace: cubicle-computers
rules:
  # patch notes a computer's name on a Pod from the warm pool.
  - apiGroups: [""]
    resources: [pods]
    verbs: [create, get, list, patch, delete]
  # The link. A WebSocket counts as get.
  - apiGroups: [""]
    resources: [pods/exec]
    verbs: [create, get]
  - apiGroups: [""]
    resources: [persistentvolumeclaims]
    verbs: [create, get, delete]
  # Why a Pod does not start.
  - apiGroups: [""]
    resources: [events]
    verbs: [list]
  - apiGroups: [networking.k8s.io]
    resources: [networkpolicies]
    resourceNames: [cubicle-deny-all]
    verbs: [get]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: cubicle
  namespace: cubicle-computers
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: cubicle}
subjects:
  - {kind: ServiceAccount, name: cubicle, namespace: cubicle}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: cubicle-deny-all
  namespace: cubicle-computers
spec:
  podSelector:
    matchLabels: {app.kubernetes.io/managed-by: cubicle}
  policyTypes: [Ingress, Egress]
---
# Whoever may create any Pod owns the node. This leaves the daemon only the Pods that it needs.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: cubicle-computers
spec:
  matchConstraints:
    resourceRules:
      - {apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [pods]}
      - {apiGroups: [""], apiVersions: [v1], operations: [UPDATE], resources: [pods/ephemeralcontainers]}
  variables:
    - name: all
      expression: object.spec.containers + object.spec.?initContainers.orValue([])
    - name: baseline
      expression: >-
        ['AUDIT_WRITE', 'CHOWN', 'DAC_OVERRIDE', 'FOWNER', 'FSETID', 'KILL', 'NET_BIND_SERVICE',
         'SETFCAP', 'SETGID', 'SETPCAP', 'SETUID', 'SYS_CHROOT']
  validations:
    - message: a computer may have no ephemeral containers
      expression: '!has(object.spec.ephemeralContainers)'
    - message: a computer may have no probes or lifecycle hooks, which the kubelet would run from the node
      expression: variables.all.all(c, !has(c.livenessProbe) && !has(c.readinessProbe) && !has(c.startupProbe) && !has(c.lifecycle))
    - message: a computer may set no sysctls and no options for Windows, and may not unmask /proc
      expression: >-
        !object.spec.?securityContext.?sysctls.hasValue() && !object.spec.?securityContext.?windowsOptions.hasValue() &&
        variables.all.all(c, !c.?securityContext.?windowsOptions.hasValue() && c.?securityContext.?procMount.orValue('Default') == 'Default')
    - message: a computer may not share the node's namespaces or ports
      expression: >-
        !object.spec.?hostNetwork.orValue(false) && !object.spec.?hostPID.orValue(false) &&
        !object.spec.?hostIPC.orValue(false) && variables.all.all(c, !has(c.ports))
    - message: a computer may mount only claims and empty folders, and so no token
      expression: object.spec.?volumes.orValue([]).all(v, has(v.persistentVolumeClaim) || has(v.emptyDir))
    - message: a computer may not be privileged
      expression: variables.all.all(c, !c.?securityContext.?privileged.orValue(false))
    - message: a computer may add only the capabilities of the level baseline, and NET_ADMIN while it is set up
      expression: >-
        object.spec.containers.all(c, c.?securityContext.?capabilities.?add.orValue([]).all(a, a in variables.baseline)) &&
        variables.all.all(c, c.?securityContext.?capabilities.?add.orValue([]).all(a, a in variables.baseline || a == 'NET_ADMIN'))
    - message: a computer needs a seccomp profile, and may not loosen AppArmor or SELinux
      expression: >-
        object.spec.?securityContext.?seccompProfile.?type.orValue('Unconfined') != 'Unconfined' &&
        !object.spec.?securityContext.?appArmorProfile.hasValue() &&
        object.metadata.?annotations.orValue({}).all(a, !a.startsWith('container.apparmor.security.beta.kubernetes.io/')) &&
        variables.all.all(c, !c.?securityContext.?seccompProfile.hasValue() && !c.?securityContext.?appArmorProfile.hasValue()) &&
        !object.spec.?securityContext.?seLinuxOptions.?type.hasValue() &&
        !object.spec.?securityContext.?seLinuxOptions.?user.hasValue() && !object.spec.?securityContext.?seLinuxOptions.?role.hasValue() &&
        variables.all.all(c, !c.?securityContext.?seLinuxOptions.?type.hasValue() &&
          !c.?securityContext.?seLinuxOptions.?user.hasValue() && !c.?securityContext.?seLinuxOptions.?role.hasValue())
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: cubicle-computers
spec:
  policyName: cubicle-computers
  validationActions: [Deny]
  matchResources:
    namespaceSelector:
      matchLabels: {kubernetes.io/metadata.name: cubicle-computers}
