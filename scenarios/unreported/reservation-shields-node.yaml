name: reservation-shields-node
description: A pod that can never fit has reserved the only node. No ask can preempt there, whatever its guarantee.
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
      - {name: c}
nodes:
- {name: node, cpu: 4, memory: 64Gi}
- {name: tiny, count: 4, cpu: 1, memory: 64Gi, taints: [tiny]}
steps:
- at: 0s
  submit: {name: b, queue: root.b, count: 4, cpu: 1}
- at: 4s
  submit: {name: big, queue: root.c, cpu: 4}
- at: 9s
  submit: {name: a, queue: root.a, cpu: 1}
settle: 10s
expect:
- {rule: ask-starved, because: preempt-past-reservations}
