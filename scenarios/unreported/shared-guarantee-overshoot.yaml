name: shared-guarantee-overshoot
description: >-
  An ask has only its parent's guarantee, which is used up. It evicts from a sibling, and takes the parent over it.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: p
        resources: {guaranteed: {vcore: 4}}
        queues: [{name: a}, {name: b, resources: {guaranteed: {vcore: 1}}}]
nodes:
- {name: node, count: 1, cpu: 5, memory: 64Gi}
steps:
- at: 0s
  submit: {name: b, queue: root.p.b, count: 4, cpu: 1}
- at: 6s
  submit: {name: a, queue: root.p.a, cpu: 3}
settle: 10s
expect:
- {rule: asker-over-guarantee, because: no-victims-under-shared-guarantee}
