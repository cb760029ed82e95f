name: foreign-small-node
description: A node that is too small for the ask gives no victims.
fixes: [YUNIKORN-3533]
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: high, resources: {guaranteed: {vcore: 4}}}
nodes:
- {name: node, count: 2, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: other, count: 2, cpu: 1, foreign: true, node: node-0}
- at: 3s
  submit: {name: high, queue: root.high, cpu: 3, priority: 100}
settle: 10s
require: [no-eviction, waiting]
