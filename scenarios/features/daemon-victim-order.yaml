name: daemon-victim-order
description: >-
  Two DaemonSet pods take victims in turn: the lowest priority first, then the smaller of two that are as old. A
  higher priority is spared.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: batch}
      - {name: system}
nodes:
- {name: node, cpu: 7}
- {name: spare, cpu: 1, taints: [spare]}
steps:
- at: 0s
  submit: {name: driver, app: job, queue: root.batch, cpu: 1}
- at: 3s
  submit: {name: lowest, app: job, queue: root.batch, cpu: 1}
- at: 6s
  submit: {name: large, app: job, queue: root.batch, cpu: 2, priority: 10}
- at: 6s
  submit: {name: small, app: job, queue: root.batch, cpu: 1, priority: 10}
- at: 9s
  submit: {name: urgent, app: job, queue: root.batch, count: 2, cpu: 1, priority: 100}
- at: 13s
  submit: {name: logs, queue: root.system, cpu: 1, daemon: true, node: node-0, priority: 50}
- at: 19s
  submit: {name: metrics, queue: root.system, cpu: 1, daemon: true, node: node-0, priority: 50}
settle: 10s
require: [eviction]
outcome:
- {pods: lowest-*, state: deleted}
- {pods: small-*, state: deleted}
- {evictions: 2}
