name: rough-api-server
description: >-
  Throttling, slow termination, a lagging and a dropped watch and an outage delay preemption, and break nothing.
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
- at: 8s
  outage: {down: 3s}
- at: 9s
  submit: {name: a, queue: root.a, cpu: 1}
faults:
- {point: pod.bind, status: 429, times: 2}
- {point: pod.delete, status: 503, retryAfter: 2s, times: 1}
- {point: pod.stop, delay: 3s}
- {point: pod.watch, pods: a-*, effect: delay, delay: 1s, times: 1}
- {point: pod.watch, pods: b-*, after: {event: pod.delete}, times: 1}
settle: 30s
require: [preemption]
