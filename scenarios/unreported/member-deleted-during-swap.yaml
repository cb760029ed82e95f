name: member-deleted-during-swap
description: A member is deleted while its placeholder's delete is held. The core books it all the same, for good.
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
  submit: {name: job, queue: root.spark, count: 2, cpu: 1, gang: {minMember: 2, timeout: 10m, style: Soft}}
- after: {event: pod.delete, pods: tg-*}
  delete: {pods: job-*}
faults:
- {point: pod.delete, effect: delay, delay: 3s, times: 1}
settle: 15s
expect:
- {rule: phantom-allocation, because: cancel-broken-swap}
