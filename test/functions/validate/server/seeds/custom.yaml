apiVersion: example.com/v1
kind: Database
metadata: { name: orders, namespace: default, labels: { team: shop }, finalizers: [backup] }
spec:
  engine: postgres
  size: 20Gi
  replicas: { min: 2, max: 5 }
  cacheShare: 0.25
  pageSize: 8
  comment: Orders of the shop
  extensions: [vector, trigram]
  users:
    - { name: shop, admin: true, max-sessions: 20 }
    - { name: shop, realm: remote }
  settings: { locale: en, zone: utc }
  extra: { free: { form: [1] }, tuning: { level: 3 } }
status: { phase: Ready }
---
apiVersion: example.com/v1
kind: Database
metadata: { name: notes, namespace: default }
spec: { engine: sqlite, size: 512 }
---
apiVersion: example.com/v1
kind: Backup
metadata: { name: nightly, annotations: { example.com/note: Runs at night } }
spec:
  start: '2030-01-31T02:00:00Z'
  until: '2031-02-28'
  every: 24h
  id: 3f2b8c1e-5d4a-4b6f-9a7e-0c1d2e3f4a5b
  salt: c2FsdA==
  notify: backups@example.com
  from: 10.0.0.0/8
  quota: 500Gi
  target: { host: vault.example.com, address: 192.0.2.4, port: 873 }
  keep: { days: 30 }
  marker: { apiVersion: v1, kind: ConfigMap, metadata: { name: done, labels: { backup: nightly } }, data: { at: night } }
  anything: [1, two]
---
apiVersion: example.com/v1
kind: Backup
metadata: { name: offsite }
spec:
  target: { url: 'https://backups.example.com/offsite' }
  keep: { copies: 3 }
