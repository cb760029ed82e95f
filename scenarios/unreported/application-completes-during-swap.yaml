name: application-completes-during-swap
description: >-
  One member ends while the other waits for its placeholder to go. The application completes, and the second is lost.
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
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: first, app: job, queue: root.spark, cpu: 1, gang: {minMember: 2, timeout: 10m, style: Soft}}
- at: 10s
  submit: {name: second, app: job, queue: root.spark, cpu: 1, gang: {minMember: 2, timeout: 10m, style: Soft}}
- after: {event: pod.delete, count: 2, delay: 1s}
  finish: {pods: first-*}
faults:
- {point: pod.delete, effect: delay, delay: 4s, from: 9s, times: 1}
settle: 10s
expect:
- {rule: pod-lost, because: keep-app-during-swap}
- {rule: phantom-allocation, because: keep-app-during-swap}
- {rule: usage-mismatch, because: keep-app-during-swap}
