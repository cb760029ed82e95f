name: foreign-delete-failure
description: >-
  A foreign victim's delete fails once. It stays marked, so it is not picked again, and the ask waits for good.
fixes: [YUNIKORN-3533]
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: high, resources: {guaranteed: {vcore: 4}}}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: other, count: 4, cpu: 1, foreign: true, node: node-0}
- at: 3s
  submit: {name: high, queue: root.high, cpu: 1, priority: 100}
faults:
- {point: pod.delete, times: 1}
settle: 10s
expect:
- {rule: victim-not-deleted, because: YUNIKORN-3382}
- {rule: preemptor-stuck, because: YUNIKORN-3382}
