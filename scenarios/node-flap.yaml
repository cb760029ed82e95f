name: node-flap
description: >-
  Every Node is deleted and created again while pods wait to preempt. The core forgets 16 pods that still run.
queues: ../configs/tight-two-queue.yaml
nodes:
- {name: node, count: 4, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: low, queue: root.low, count: 16, cpu: 1, memory: 1Gi}
- at: 6s
  submit: {name: high, queue: root.high, count: 8, cpu: 1, memory: 1Gi, priority: 100}
- at: 7s
  flap: {node: node-0, down: 1s}
- at: 7s
  flap: {node: node-1, down: 1s}
- at: 7s
  flap: {node: node-2, down: 1s}
- at: 7s
  flap: {node: node-3, down: 1s}
settle: 20s
expect:
- {rule: allocation-missing, because: YUNIKORN-3375}
- {rule: ask-starved, because: YUNIKORN-3375}
