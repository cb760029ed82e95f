name: foreign-reserved-node
description: A node that another ask has reserved gives no victims.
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
      - {name: plain}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: other, count: 3, cpu: 1, foreign: true, node: node-0}
- at: 0s
  submit: {name: keeper, queue: root.plain, cpu: 1, priority: 1000}
- at: 4s
  submit: {name: daemon, queue: root.plain, daemon: true, node: node-0, cpu: 1}
- at: 9s
  submit: {name: high, queue: root.high, cpu: 1, priority: 100}
settle: 10s
require: [no-eviction, waiting]
