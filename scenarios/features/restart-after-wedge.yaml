name: restart-after-wedge
description: >-
  A restart is the remedy for a failed victim delete: the marks are lost, and the ask preempts afresh.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, resources: {guaranteed: {vcore: 2}}}
      - {name: b}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: b, queue: root.b, count: 4, cpu: 1}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 1}
- after: {event: pod.delete, delay: 3s}
  restart: {down: 1s}
faults:
- {point: pod.delete, times: 1}
settle: 10s
require: [preemption]
