name: restart-without-node
description: >-
  The scheduler restarts while a Node is missing. The pods on it are not charged, and their queue passes its max.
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
- {name: node, count: 2, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: a, queue: root.a, count: 2, cpu: 1, node: node-0}
- at: 6s
  restart: {down: 3s}
- at: 7s
  flap: {node: node-0, down: 20s}
- at: 16s
  submit: {name: more, queue: root.a, cpu: 1}
settle: 20s
expect:
- {rule: queue-over-max, because: book-orphans}
