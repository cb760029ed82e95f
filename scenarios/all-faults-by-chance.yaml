name: all-faults-by-chance
description: The same three faults strike by probability, so that each seed gives another mix. Play it with --seeds.
queues: ../configs/tight-two-queue.yaml
nodes:
- {name: node, count: 4, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: low, queue: root.low, count: 16, cpu: 1, memory: 1Gi}
- at: 6s
  submit: {name: high, queue: root.high, count: 8, cpu: 1, memory: 1Gi, priority: 100}
faults:
- {point: pod.delete, pods: low-*, probability: 0.3}
- {point: pod.bind, pods: high-*, probability: 0.4}
- {point: node.flap, probability: 0.5, from: 4s, until: 7s, times: 1}
settle: 40s
expect:
- {rule: victim-not-deleted, because: YUNIKORN-3382, sometimes: true}
- {rule: preempting-not-zero, because: YUNIKORN-3382, sometimes: true}
- {rule: preemptor-stuck, because: YUNIKORN-3382, sometimes: true}
- {rule: pod-lost, because: YUNIKORN-2884, sometimes: true}
- {rule: node-without-bind, because: YUNIKORN-2884, sometimes: true}
- {rule: needless-victim, because: YUNIKORN-2884, sometimes: true}
- {rule: allocation-missing, because: YUNIKORN-3375}
- {rule: ask-starved, because: YUNIKORN-3375, sometimes: true}
