name: member-loses-node-during-swap
description: >-
  A member is to run on another node than its placeholder. That node is deleted before the placeholder has gone, and the
  scheduler panics.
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
- {name: cpu, cpu: 4, memory: 64Gi, labels: {pool: cpu}}
- {name: fast, count: 2, cpu: 4, memory: 64Gi, labels: {pool: fast}}
steps:
- at: 0s
  submit: {name: job, queue: root.spark, cpu: 2, selector: {pool: fast}, gang: {minMember: 1, selector: {pool: cpu}}}
- after: {event: pod.delete, pods: tg-*, delay: 2s}
  removeNode: {node: fast-0}
settle: 10s
faults:
- {point: pod.delete, pods: tg-*, effect: delay, delay: 5s}
expect:
- {rule: scheduler-crashed, because: YUNIKORN-3379}
