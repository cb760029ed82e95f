name: placeholder-loses-node-during-swap
description: >-
  A member is to run on another node than its larger placeholder. The placeholder's node is deleted first, which completes the swap.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - {name: spark}
nodes:
- {name: cpu, cpu: 4, memory: 64Gi, labels: {pool: cpu}}
- {name: fast, cpu: 4, memory: 64Gi, labels: {pool: fast}}
steps:
- at: 0s
  submit: {name: job, queue: root.spark, cpu: 1, selector: {pool: fast}, gang: {minMember: 1, cpu: 2, selector: {pool: cpu}}}
- after: {event: pod.delete, pods: tg-*, delay: 2s}
  removeNode: {node: cpu-0}
faults:
- {point: pod.delete, pods: tg-*, effect: delay, delay: 5s, times: 1}
settle: 10s
require: [gang-started]
