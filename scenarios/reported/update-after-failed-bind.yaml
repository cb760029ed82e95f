name: update-after-failed-bind
description: A pod is updated after its bind failed. It is booked as running, and is never bound.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a}
      - {name: b}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: keep, app: job, queue: root.a, cpu: 1}
- at: 0s
  submit: {name: job, queue: root.a, cpu: 1}
- after: {event: pod.bind, pods: job-*, delay: 3s}
  update: {pods: job-*}
faults:
- {point: pod.bind, pods: job-*, times: 1}
settle: 10s
expect:
- {rule: phantom-allocation, because: YUNIKORN-3355}
- {rule: node-without-bind, because: YUNIKORN-3355}
- {rule: unbound-pod-assumed, because: YUNIKORN-3355}
