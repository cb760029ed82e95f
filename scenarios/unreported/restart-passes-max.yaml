name: restart-passes-max
description: >-
  After a restart a waiting pod is placed before its queue's running pods are booked, which takes the queue over its
  max.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, resources: {max: {vcore: 2}}}
nodes:
- {name: node, count: 1, cpu: 8, memory: 64Gi}
steps:
- at: 0s
  submit: {name: early, app: a, queue: root.a, count: 30, cpu: 1, node: late-0}
- at: 3s
  submit: {name: a, queue: root.a, count: 2, cpu: 1}
- at: 7s
  addNodes: {name: late, cpu: 4, memory: 64Gi}
- at: 9s
  restart: {down: 1s}
settle: 10s
expect:
- {rule: queue-over-max, because: recover-before-scheduling}
