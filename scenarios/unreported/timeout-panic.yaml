name: timeout-panic
description: A gang times out while a pod of its application that is in no task group waits. The scheduler panics.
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
- {name: node, count: 1, cpu: 6, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.b, cpu: 2, gang: {minMember: 4, timeout: 15s, style: Soft}}
- at: 1s
  submit: {name: plain, app: job, queue: root.b, cpu: 8}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 2}
settle: 20s
expect:
- {rule: scheduler-crashed, because: timeout-spares-real-asks}
