name: foreign-other-resource
description: A foreign pod that frees nothing that the ask needs is considered last, and is not evicted.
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
- {name: node, cpu: 4, memory: 4Gi}
steps:
- at: 0s
  submit: {name: cache, foreign: true, node: node-0, memory: 1Gi}
- at: 0s
  submit: {name: other, foreign: true, node: node-0, cpu: 4, priority: 200}
- at: 3s
  submit: {name: high, queue: root.high, count: 2, cpu: 1, priority: 100}
settle: 10s
require: [no-eviction, waiting]
