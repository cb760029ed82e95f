name: node-added-during-preemption
description: A node comes while the victim is still stopping, and the ask runs there.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, resources: {guaranteed: {vcore: 2}}}
      - {name: b}
nodes:
- {name: node, count: 1, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: b, queue: root.b, count: 2, cpu: 1, grace: 8s}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 1}
- after: {event: pod.delete, delay: 1s}
  addNodes: {name: new, cpu: 2, memory: 64Gi}
settle: 15s
require: [eviction]
