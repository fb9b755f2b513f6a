# A fleet on Agones. docs/fleet.md says what to prepare, and what to change here.
#
#   kubectl apply --kustomize docker/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: chicane

resources:
  - autoscaler.yaml
  - courier.yaml
  - fleet.yaml
  - front.yaml
  - front-rights.yaml
  - ingress.yaml
  - network-policy.yaml

# Build docker/Dockerfile, push it to your registry, and name it here.
images:
  - name: chicane
    newName: registry.example.org/chicane
    newTag: 1.1.0

# A changed file gets a new name. That starts a rolling update, in which the old servers drain.
configMapGenerator:
  - name: config
    files: [chicane.toml]
  - name: cache
    files: [cache.conf]
configurations:
  - fleet-references.yaml
