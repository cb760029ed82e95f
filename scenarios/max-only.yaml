name: max-only
description: >-
  With no guarantee on its path an ask preempts nothing, whatever the priorities and maxima (YUNIKORN-1951).
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: low, resources: {max: {vcore: 8}}}
      - {name: high, resources: {max: {vcore: 8}}}
nodes:
- {name: node, count: 2, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: low, queue: root.low, count: 8, cpu: 1}
- at: 6s
  submit: {name: high, queue: root.high, count: 4, cpu: 1, priority: 100}
settle: 20s
require: [no-eviction, waiting]
