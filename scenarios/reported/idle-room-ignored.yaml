name: idle-room-ignored
description: One victim and the idle room beside it would fit the ask. Idle room is not counted, so nobody is evicted.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, resources: {guaranteed: {vcore: 4}}}
      - {name: b}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: b, queue: root.b, count: 1, cpu: 2}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 4}
settle: 10s
expect:
- {rule: ask-starved, because: YUNIKORN-3449}
