# The servers talk to each other in plain HTTP, so only they may reach that port.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: chicane
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: chicane }
  policyTypes: [Ingress]
  ingress:
    # Bots.
    - ports: [{ port: 7240, protocol: UDP }]
    # A front's cache, for the ingress controller. Add your Prometheus to the next rule.
    - ports: [{ port: 8280, protocol: TCP }]
    - ports: [{ port: 8240, protocol: TCP }]
      from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: chicane }
