name: finished-orphan
description: >-
  A foreign pod names a missing node and succeeds. When the node is created, the finished pod takes up room.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a}
      - {name: b}
nodes:
- {name: node, count: 1, cpu: 1, memory: 64Gi}
steps:
- at: 0s
  submit: {name: other, foreign: true, node: late-0, cpu: 4}
- at: 2s
  finish: {pods: other-*}
- at: 4s
  addNodes: {name: late, cpu: 4, memory: 64Gi}
- at: 5s
  submit: {name: a, queue: root.a, cpu: 4}
settle: 10s
expect:
- {rule: phantom-allocation, because: YUNIKORN-3381}
- {rule: shim-cache-stale, because: YUNIKORN-3381}
- {rule: fitting-ask-waits, because: YUNIKORN-3381}
