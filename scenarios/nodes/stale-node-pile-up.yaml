name: stale-node-pile-up
description: >-
  A lagging watch hides the foreign pod that fills one node. Pods pile up there, and its kubelet refuses them
  (YUNIKORN-689).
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
- {name: node, count: 2, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: seen, foreign: true, node: node-0, cpu: 4}
- at: 0s
  submit: {name: job, queue: root.spark, count: 3, cpu: 1}
- at: 1s
  submit: {name: hidden, foreign: true, node: node-1, cpu: 4}
faults:
- {point: pod.watch, pods: hidden-*, effect: delay, delay: 8s, times: 1}
settle: 15s
expect:
- {rule: node-over-capacity, because: environment}
- {rule: pod-refused, because: environment}
