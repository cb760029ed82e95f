name: guarantee-on-one-type
description: A guarantee of memory alone allows preemption for CPU (YUNIKORN-1951).
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: low}
      - {name: high, resources: {guaranteed: {memory: 2Gi}}}
nodes:
- {name: node, count: 2, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: low, queue: root.low, count: 8, cpu: 1, memory: 1Gi}
- at: 6s
  submit: {name: high, queue: root.high, count: 2, cpu: 1, memory: 1Gi, priority: 100}
settle: 20s
require: [preemption]
