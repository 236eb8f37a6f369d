# A control plane that checks the manifests. `./dev fleet` installs it in the user's cache folder.
name: skiff-kubernetes
channels:
  - conda-forge
dependencies:
  - kubernetes-server=1.34
  - kubernetes-client=1.34
  - etcd
