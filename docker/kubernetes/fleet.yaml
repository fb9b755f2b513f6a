# The game servers.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: chicane
spec:
  # It has no `replicas`, so that applying this again leaves the autoscaler's number alone.
  scheduling: Packed
  # An update spares servers that are in use, and gives them this label. They then drain.
  allocationOverflow:
    labels: { chicane-drain: "true" }
  template:
    spec:
      ports:
        - { name: game, portPolicy: Dynamic, containerPort: 7240, protocol: UDP }
        # It has no TLS, so the node does not publish it. The fronts reach it at the Pod's address.
        - { name: http, portPolicy: None, containerPort: 8240, protocol: TCP }
      health: { initialDelaySeconds: 30, periodSeconds: 5, failureThreshold: 3 }
      counters:
        rooms: { count: 0, capacity: 16 }
      eviction: { safe: OnUpgrade }
      template:
        metadata:
          labels: { app.kubernetes.io/name: chicane, app.kubernetes.io/component: game-server }
        spec:
          # A session that needs longer is cut short.
          terminationGracePeriodSeconds: 3600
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
              command: [chicane-server, --agones, --listen, 0.0.0.0, --json, --log-json]
              args:
                - --config=/config/chicane.toml
                - --key-file=/key/server.key
                - --data-pool=/spool
              envFrom: [{ secretRef: { name: database } }, { secretRef: { name: admin } }]
              # It has no limit on CPU, because throttling would make ticks late.
              resources:
                requests: { cpu: 500m, memory: 256Mi }
                limits: { memory: 1Gi }
              securityContext:
                runAsNonRoot: true
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: config, mountPath: /config, readOnly: true }
                - { name: key, mountPath: /key, readOnly: true }
                - { name: spool, mountPath: /spool }
          volumes:
            - { name: config, configMap: { name: config } }
            - { name: key, secret: { secretName: server-key, defaultMode: 0440 } }
            # A Fleet cannot claim a volume for each Pod, so the spool is on the node's disk.
            - { name: spool, hostPath: { path: /var/lib/chicane-spool, type: DirectoryOrCreate } }
