apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - serve.yaml
  - mcp.yaml
images:
  # Set newName and newTag to where you pushed the image. The name in the manifests is in no registry.
  - name: registry.invalid/skiff
    newName: registry.invalid/skiff
    newTag: 0.1.0
