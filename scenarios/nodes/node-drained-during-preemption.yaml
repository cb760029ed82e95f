name: node-drained-during-preemption
description: The reserved node is drained while its victim is stopping. The ask never preempts on the other one.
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
- {name: node, cpu: 2, memory: 64Gi}
- {name: other, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: first, app: b, queue: root.b, count: 2, cpu: 1, node: other-0, preemptible: false}
- at: 0s
  submit: {name: b, queue: root.b, count: 2, cpu: 1, node: node-0, grace: 4s}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 1}
- after: {event: pod.delete, delay: 1s}
  cordon: {node: node-0}
settle: 20s
require: [eviction]
expect:
- {rule: preemptor-stuck, because: preempt-again}
