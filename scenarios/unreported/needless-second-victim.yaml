name: needless-second-victim
description: One victim and the node's idle room would do. A second one is evicted with it.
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
  submit: {name: b, queue: root.b, count: 3, cpu: 1}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 2}
settle: 10s
require: [preemption]
expect:
- {rule: needless-victim, because: spare-needless-victims}
