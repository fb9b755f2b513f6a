# Tells Kustomize where a Fleet names a ConfigMap.
nameReference:
  - kind: ConfigMap
    fieldSpecs:
      - kind: Fleet
        path: spec/template/spec/template/spec/volumes/configMap/name
