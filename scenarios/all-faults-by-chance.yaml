name: all-faults-by-chance
description: Victim deletes, binds and a Node all fail at random. Each seed gives another mix, so try --seeds.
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
faults:
- {point: pod.delete, pods: low-*, probability: 0.4}
- {point: pod.bind, pods: high-*, probability: 0.5}
- {point: node.flap, nodes: edge-*, probability: 0.5, from: 45s, times: 1}
settle: 55s
expect:
- {rule: victim-not-deleted, because: YUNIKORN-3382, sometimes: true}
- {rule: preempting-not-zero, because: YUNIKORN-3382, sometimes: true}
- {rule: preemptor-stuck, because: YUNIKORN-3382, sometimes: true}
- {rule: pod-lost, because: YUNIKORN-2884, sometimes: true}
- {rule: node-without-bind, because: YUNIKORN-2884, sometimes: true}
- {rule: fitting-ask-waits, because: YUNIKORN-2884, sometimes: true}
- {rule: needless-victim, because: YUNIKORN-2884, sometimes: true}
- {rule: ask-starved, because: YUNIKORN-2884, sometimes: true}
- {rule: allocation-missing, because: YUNIKORN-3375}
