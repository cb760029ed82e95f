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
- {name: node, count: 1, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.spark, count: 1, cpu: 2, gang: {minMember: 1, timeout: 10m, style: Soft}}
- after: {event: pod.delete, pods: tg-*, delay: 500ms}
  submit: {name: other, foreign: true, node: node-0, cpu: 2}
faults:
- {point: pod.delete, effect: lost-reply, status: 429, retryAfter: 4s, times: 1}
settle: 15s
expect:
- {rule: pod-refused, because: check-room-at-swap}
