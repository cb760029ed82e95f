name: member-deleted-during-swap
description: >-
  A member is deleted while its placeholder lingers. When that goes, the core books the member all the same, for good.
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
  submit: {name: job, queue: root.spark, count: 1, cpu: 1, gang: {minMember: 1, timeout: 10m, style: Soft}}
- at: 1s
  submit: {name: plain, app: job, queue: root.spark, cpu: 1}
- after: {event: pod.delete, delay: 1s}
  delete: {pods: job-*}
- after: {event: pod.delete, delay: 5s}
  delete: {pods: tg-*}
faults:
- {point: pod.delete, times: 100}
settle: 10s
expect:
- {rule: phantom-allocation, because: cancel-broken-swap}
