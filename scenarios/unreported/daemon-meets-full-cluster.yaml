name: daemon-meets-full-cluster
description: No node has a free CPU. A DaemonSet pod is held back for want of headroom, and never preempts.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: system}
      - {name: batch}
nodes:
- {name: node, count: 2, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.batch, count: 4, cpu: 1}
- at: 6s
  submit: {name: logger, queue: root.system, cpu: 1, daemon: true, node: node-1, priority: 100}
settle: 10s
expect:
- {rule: daemon-starved, because: daemon-preempts-when-full}
