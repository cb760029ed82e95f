name: foreign-victims-proposal
description: With the proposal of YUNIKORN-3533, foreign pods of low priority are evicted to make room.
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
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: other, count: 4, cpu: 1, foreign: true, node: node-0}
- at: 3s
  submit: {name: high, queue: root.high, count: 2, cpu: 1, priority: 100}
settle: 10s
require: [preemption]
