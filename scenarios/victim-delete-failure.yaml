name: victim-delete-failure
description: One victim's delete fails once. It is never tried again, and the ask that marked it waits for good.
queues: ../configs/tight-two-queue.yaml
nodes:
- {name: node, count: 4, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: low, queue: root.low, count: 16, cpu: 1, memory: 1Gi}
- at: 6s
  submit: {name: high, queue: root.high, count: 8, cpu: 1, memory: 1Gi, priority: 100}
faults:
- {point: pod.delete, pods: low-*, times: 1}
settle: 30s
require: [preemption]
expect:
- {rule: victim-not-deleted, because: YUNIKORN-3382}
- {rule: preempting-not-zero, because: YUNIKORN-3382}
- {rule: preemptor-stuck, because: YUNIKORN-3382}
