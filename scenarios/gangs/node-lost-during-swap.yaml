name: node-lost-during-swap
description: A Node goes for good while its placeholder's delete is held. The member is placed on another node.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: spark}
nodes:
- {name: node, count: 2, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.spark, count: 1, cpu: 2, gang: {minMember: 1, timeout: 10m, style: Hard}}
- after: {event: pod.delete, pods: tg-*}
  removeNode: {node: node-0}
faults:
- {point: pod.delete, effect: delay, delay: 3s, times: 1}
settle: 10s
require: [gang-started]
