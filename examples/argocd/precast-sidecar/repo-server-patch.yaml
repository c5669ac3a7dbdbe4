# A JSON patch, since a merge would put the sidecar first, where other patches expect the repo server.
- op: add
  path: /spec/template/spec/containers/-
  value:
    name: precast
    image: precast
    command: [/var/run/argocd/argocd-cmp-server]
    securityContext:
      runAsNonRoot: true
      runAsUser: 999
      readOnlyRootFilesystem: true
      allowPrivilegeEscalation: false
      capabilities:
        drop: [ALL]
      seccompProfile:
        type: RuntimeDefault
    volumeMounts:
    - name: var-files
      mountPath: /var/run/argocd
    - name: plugins
      mountPath: /home/argocd/cmp-server/plugins
    - name: precast-plugin
      mountPath: /home/argocd/cmp-server/config/plugin.yaml
      subPath: plugin.yaml
    # Its own, not the repo server's, which holds every repository.
    - name: precast-tmp
      mountPath: /tmp
- op: add
  path: /spec/template/spec/volumes/-
  value:
    name: precast-plugin
    configMap:
      name: argocd-cm
- op: add
  path: /spec/template/spec/volumes/-
  value:
    name: precast-tmp
    emptyDir: {}
