name: control
description: Eight high-priority pods meet a full cluster, with no fault. Eight victims are evicted, and all eight run.
queues: ../configs/tight-two-queue.yaml
nodes:
- {name: node, count: 4, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: low, queue: root.low, count: 16, cpu: 1, memory: 1Gi}
- at: 6s
  submit: {name: high, queue: root.high, count: 8, cpu: 1, memory: 1Gi, priority: 100}
settle: 30s
require: [preemption]
