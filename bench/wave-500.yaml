name: wave-500
description: A full cluster of 500 nodes and 5000 pods meets a wave of 500.
queues:
  partitions:
  - queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues: [{name: low}, {name: high, resources: {guaranteed: {vcore: 500}}}]
nodes:
- {name: node, count: 500, cpu: 10, memory: 64Gi}
steps:
- {at: 0s, submit: {name: low, queue: root.low, count: 5000, cpu: 1}}
- {at: 100s, submit: {name: high, queue: root.high, count: 500, cpu: 1}}
require: [preemption]
