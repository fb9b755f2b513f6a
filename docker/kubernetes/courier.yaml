# On each node, gives the database what dead game servers left in the spool.
apiVersion: apps/v1
kind: DaemonSet
metadata:
  name: courier
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: chicane, app.kubernetes.io/component: courier }
  template:
    metadata:
      labels: { app.kubernetes.io/name: chicane, app.kubernetes.io/component: courier }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        fsGroup: 7240
        seccompProfile: { type: RuntimeDefault }
      initContainers:
        # Kubernetes makes the node's folder for root.
        - name: own-spool
          image: chicane
          command: [chown, "7240:7240", /spool]
          securityContext:
            runAsUser: 0
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL], add: [CHOWN] }
          volumeMounts: [{ name: spool, mountPath: /spool }]
      containers:
        - name: server
          image: chicane
          command:
            - sh
            - -c
            - trap exit TERM; while true; do "$0" "$@"; sleep 120 & wait; done
            - chicane-server
          args: [--deliver, --data-pool=/spool, --key-file=/key/server.key, --log-json]
          envFrom: [{ secretRef: { name: database } }]
          resources:
            requests: { cpu: 10m, memory: 64Mi }
            limits: { memory: 1Gi }
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: key, mountPath: /key, readOnly: true }
            - { name: spool, mountPath: /spool }
      volumes:
        - { name: key, secret: { secretName: server-key, defaultMode: 0440 } }
        - { name: spool, hostPath: { path: /var/lib/chicane-spool, type: DirectoryOrCreate } }
