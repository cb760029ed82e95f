name: shared-offset
description: >-
  A parent's priority offset is credited to the asker alone, which then evicts a sibling's pod of higher priority.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: p
        properties: {priority.offset: '100'}
        queues:
        - {name: a, resources: {guaranteed: {vcore: 2}}}
        - {name: b}
nodes:
- {name: node, count: 1, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: b, queue: root.p.b, count: 2, cpu: 1, priority: 50}
- at: 6s
  submit: {name: a, queue: root.p.a, cpu: 1}
settle: 10s
expect:
- {rule: victim-outranks-asker, because: ignore-shared-offset}
