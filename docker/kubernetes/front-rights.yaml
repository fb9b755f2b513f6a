# A front may ask Agones for a game server in this namespace, and do nothing else.
apiVersion: v1
kind: ServiceAccount
metadata:
  name: front
automountServiceAccountToken: false
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: allocator
rules:
  - apiGroups: [allocation.agones.dev]
    resources: [gameserverallocations]
    verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: front-allocates
roleRef: { apiGroup: rbac.authorization.k8s.io, kind: Role, name: allocator }
subjects: [{ kind: ServiceAccount, name: front }]
