about: Strings that look like other YAML types, or hold awkward text, come out of a generator as the same strings.
basis: 'design: precast'
function: all
items:
- apiVersion: v1
  kind: Namespace
  metadata:
    name: apps
- apiVersion: kro.run/v1alpha1
  kind: ResourceGraphDefinition
  metadata:
    name: copies
  spec:
    schema:
      apiVersion: v1
      group: example.com
      kind: Decorator
    resources:
    - id: maps
      externalRef:
        apiVersion: v1
        kind: ConfigMapList
        selector:
          matchLabels:
            copy: me
    - id: copies
      forEach: ${maps}
      template:
        apiVersion: v1
        kind: ConfigMap
        metadata:
          name: ${each.metadata.name}-copy
          namespace: ${each.metadata.namespace}
        data: ${each.data}
- apiVersion: v1
  kind: ConfigMap
  metadata:
    name: settings
    namespace: apps
    labels:
      copy: me
  data:
    k0: 'Off'
    k1: 'yes'
    k2: "0644"
    k3: "1e3"
    k4: "1_000"
    k5: "0x1F"
    k6: "2024-01-02"
    k7: 'null'
    k8: ''
    k9: 'a: b'
    k10: '# c'
    k11: ' lead'
    k12: |
      two
      lines
    k13: '- item'
    k14: "\u017C\xF3\u0142\u0107 \u65E5\u672C\u8A9E"
    k15: ${not.scanned}
    k16: '{{ .raw }}'
expect:
  ok: true
  objects:
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      namespace: apps
    data:
      k0: 'Off'
      k1: 'yes'
      k2: "0644"
      k3: "1e3"
      k4: "1_000"
      k5: "0x1F"
      k6: "2024-01-02"
      k7: 'null'
      k8: ''
      k9: 'a: b'
      k10: '# c'
      k11: ' lead'
      k12: |
        two
        lines
      k13: '- item'
      k14: "\u017C\xF3\u0142\u0107 \u65E5\u672C\u8A9E"
      k15: ${not.scanned}
      k16: '{{ .raw }}'
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings-copy
      namespace: apps
    data:
      k0: 'Off'
      k1: 'yes'
      k2: "0644"
      k3: "1e3"
      k4: "1_000"
      k5: "0x1F"
      k6: "2024-01-02"
      k7: 'null'
      k8: ''
      k9: 'a: b'
      k10: '# c'
      k11: ' lead'
      k12: |
        two
        lines
      k13: '- item'
      k14: "\u017C\xF3\u0142\u0107 \u65E5\u672C\u8A9E"
      k15: ${not.scanned}
      k16: '{{ .raw }}'
