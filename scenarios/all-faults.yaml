# The taint keeps the wave off the node that flaps. A pod that lost its bind there would be adopted when the node
# returns, which is another defect: see unbound-pod-adopted.
name: all-faults
description: >-
  A victim delete fails, a bind fails and a Node flaps, in one run. Each defect shows, and nothing else does.
queues: ../configs/tight-two-queue.yaml
nodes:
- {name: node, count: 4, cpu: 4, memory: 64Gi}
- {name: edge, cpu: 1, memory: 64Gi, taints: [edge]}
steps:
- at: 0s
  submit: {name: side, queue: root.high, cpu: 1, node: edge-0, tolerations: [edge]}
- at: 0s
  submit: {name: low, queue: root.low, count: 16, cpu: 1, memory: 1Gi}
- at: 6s
  submit: {name: high, queue: root.high, count: 7, cpu: 1, memory: 1Gi, priority: 100}
- at: 45s
  flap: {node: edge-0, down: 1s}
faults:
- {point: pod.delete, pods: low-*, times: 1}
- {point: pod.bind, pods: high-*, times: 1}
settle: 10s
require: [preemption]
expect:
- {rule: victim-not-deleted, because: YUNIKORN-3382}
- {rule: preempting-not-zero, because: YUNIKORN-3382}
- {rule: preemptor-stuck, because: YUNIKORN-3382}
- {rule: pod-lost, because: YUNIKORN-2884}
- {rule: node-without-bind, because: YUNIKORN-2884}
- {rule: needless-victim, because: YUNIKORN-2884, sometimes: true}
- {rule: allocation-missing, because: YUNIKORN-3375}
