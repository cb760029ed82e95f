name: swap-into-taken-room
description: >-
  A foreign pod takes the room that a placeholder has just left. The member is bound there all the same, and refused.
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
- {name: node, count: 2, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.spark, cpu: 2, node: node-0, gang: {timeout: 10m}}
- after: {event: pod.bind, pods: tg-job-*, delay: 300ms}
  linger: {pods: tg-job-*, for: 4s}
# The held delete of this gang's placeholder keeps the shim from telling the core that the first one has gone.
- at: 2s
  submit: {name: slow, queue: root.spark, cpu: 2, node: node-1, gang: {timeout: 10m}}
- after: {event: pod.delete, pods: tg-job-*, delay: 6s}
  submit: {name: other, foreign: true, node: node-0, cpu: 2}
faults:
- {point: pod.delete, pods: tg-slow-*, effect: delay, delay: 10s}
settle: 15s
expect:
- {rule: pod-refused, because: check-room-at-swap}
