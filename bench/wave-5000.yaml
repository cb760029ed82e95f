name: wave-5000
description: A full cluster of 5000 nodes and 50000 pods meets a wave of 5000.
queues:
  partitions:
  - queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues: [{name: low}, {name: high, resources: {guaranteed: {vcore: 5000}}}]
nodes:
- {name: node, count: 5000, cpu: 10, memory: 64Gi}
steps:
- {at: 0s, submit: {name: low, queue: root.low, count: 50000, cpu: 1}}
- {at: 1000s, submit: {name: high, queue: root.high, count: 5000, cpu: 1}}
require: [preemption]
