name: three-victims-needed
description: An ask needs three victims and gets two. They die for nothing, and it never tries again.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, resources: {guaranteed: {vcore: 3}}}
      - {name: b}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: b, queue: root.b, count: 4, cpu: 1}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 3}
settle: 10s
require: [eviction]
expect:
- {rule: too-few-victims, because: YUNIKORN-3137}
- {rule: preemptor-stuck, because: YUNIKORN-3137}
