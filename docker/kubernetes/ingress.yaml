# The one TLS address. The controller must pass on WebSockets, and bodies of up to 16 MiB.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: chicane
spec:
  tls: [{ hosts: [race.example.org], secretName: tls }]
  rules:
    - host: race.example.org
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service: { name: front, port: { name: http } }
