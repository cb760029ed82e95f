name: busy-cluster-gang
description: >-
  A gang meets nodes that foreign pods have nearly filled. Nothing is placed, and no kubelet refuses (YUNIKORN-689).
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: spark}
nodes:
- {name: node, count: 3, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: other0, foreign: true, node: node-0, cpu: 3}
- at: 0s
  submit: {name: other1, foreign: true, node: node-1, cpu: 3}
- at: 0s
  submit: {name: other2, foreign: true, node: node-2, cpu: 3}
- at: 2s
  submit: {name: job, queue: root.spark, count: 4, cpu: 2, gang: {minMember: 4, timeout: 10m, style: Soft}}
settle: 10s
require: [waiting, unschedulable, no-eviction]
