name: withdrawn-placeholder-counted
description: >-
  A gang loses one placeholder, and its other one is deleted before it is placed. The members wait for it forever.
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
  submit: {name: job, queue: root.b, count: 2, cpu: 2, gang: {minMember: 2, timeout: 10m, style: Soft}}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 2, duration: 8s}
- after: {event: pod.delete, delay: 3s}
  delete: {pods: tg-*}
settle: 15s
require: [preemption]
expect:
- {rule: fitting-ask-waits, because: uncount-withdrawn-placeholder}
