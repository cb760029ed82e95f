name: bind-failure
description: The binds of two preempting pods fail once. They are never scheduled again, so their victims died for nothing.
queues: ../configs/tight-two-queue.yaml
nodes:
- {name: node, count: 4, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: low, queue: root.low, count: 16, cpu: 1, memory: 1Gi}
- at: 6s
  submit: {name: high, queue: root.high, count: 8, cpu: 1, memory: 1Gi, priority: 100}
faults:
- {point: pod.bind, pods: high-*, times: 2}
settle: 30s
require: [preemption]
expect:
- {rule: pod-lost, because: YUNIKORN-2884}
- {rule: node-without-bind, because: YUNIKORN-2884}
- {rule: needless-victim, because: YUNIKORN-2884, sometimes: true}
