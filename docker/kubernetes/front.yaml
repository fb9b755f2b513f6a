# Servers that host no room. They serve the page and the API, and relay browsers to game servers.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: front
spec:
  replicas: 2
  serviceName: front
  podManagementPolicy: Parallel
  selector:
    matchLabels: { app.kubernetes.io/name: chicane, app.kubernetes.io/component: front }
  template:
    metadata:
      labels: { app.kubernetes.io/name: chicane, app.kubernetes.io/component: front }
    spec:
      serviceAccountName: front
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 7240
        fsGroup: 7240
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: server
          image: chicane
          command: [chicane-server, --no-rooms, --listen, 0.0.0.0, --json, --log-json]
          args:
            - --config=/config/chicane.toml
            - --key-file=/key/server.key
            - --data=/data/front
          envFrom: [{ secretRef: { name: database } }, { secretRef: { name: admin } }]
          ports:
            - { name: game, containerPort: 7240, protocol: UDP }
            - { name: http, containerPort: 8240 }
          # Not /readyz. That fails while the database is away, and races go on then.
          readinessProbe:
            httpGet: { path: /healthz, port: http }
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            initialDelaySeconds: 60
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { memory: 1Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: config, mountPath: /config, readOnly: true }
            - { name: key, mountPath: /key, readOnly: true }
            - { name: account, mountPath: /var/run/secrets/kubernetes.io/serviceaccount }
            - { name: data, mountPath: /data }
        - name: cache
          image: nginx:1.28
          command: [nginx, -e, stderr, -c, /config/cache.conf]
          ports: [{ name: cached, containerPort: 8280 }]
          readinessProbe:
            httpGet: { path: /healthz, port: cached }
          resources:
            requests: { cpu: 250m, memory: 64Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: cache-config, mountPath: /config, readOnly: true }
            - { name: cache, mountPath: /cache }
      volumes:
        - { name: config, configMap: { name: config } }
        - { name: key, secret: { secretName: server-key, defaultMode: 0440 } }
        - { name: cache-config, configMap: { name: cache } }
        - { name: cache, emptyDir: { sizeLimit: 2Gi } }
        # As Kubernetes would mount it, but only in the container that needs it.
        - name: account
          projected:
            sources:
              - serviceAccountToken: { path: token }
              - configMap: { name: kube-root-ca.crt }
              - downwardAPI:
                  items: [{ path: namespace, fieldRef: { fieldPath: metadata.namespace } }]
  # It holds the decisions, sign-ups and bans that come while the database is away.
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 2Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: front
spec:
  selector: { app.kubernetes.io/name: chicane, app.kubernetes.io/component: front }
  ports: [{ name: http, port: 80, targetPort: cached }]
---
# One address for all bots. A front sends each on to its room's server.
apiVersion: v1
kind: Service
metadata:
  name: bots
spec:
  type: LoadBalancer
  # Keeps the bot's own address, which bans and limits go by.
  externalTrafficPolicy: Local
  selector: { app.kubernetes.io/name: chicane, app.kubernetes.io/component: front }
  ports: [{ name: game, port: 7240, targetPort: game, protocol: UDP }]
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: front
spec:
  maxUnavailable: 1
  selector:
    matchLabels: { app.kubernetes.io/name: chicane, app.kubernetes.io/component: front }
