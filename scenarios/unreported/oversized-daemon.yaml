name: oversized-daemon
description: >-
  A DaemonSet pod is larger than its node. Its failed reservation ends every cycle, and nothing after it is scheduled.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a}
      - {name: b}
nodes:
- {name: node, count: 2, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: daemon, queue: root.a, daemon: true, node: node-0, priority: 1000, cpu: 3}
- at: 4s
  submit: {name: b, queue: root.b, cpu: 1}
settle: 10s
expect:
- {rule: fitting-ask-waits, because: skip-oversized-required-ask}
