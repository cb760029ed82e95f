# With the fix the update gives the pod a new task. Without the update it would be lost, which is YUNIKORN-2884.
name: unbound-pod-adopted
description: >-
  A bind is held, its Node is deleted, the bind fails and the Node returns. The unbound pod is booked as running.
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
  submit: {name: job, queue: root.a, cpu: 1}
- after: {event: pod.bind, delay: 1s}
  flap: {node: node-0, down: 6s}
- after: {event: pod.bind, delay: 12s}
  update: {pods: job-*}
faults:
- {point: pod.bind, delay: 3s, times: 1}
settle: 10s
expect:
- {rule: phantom-allocation, because: YUNIKORN-3374}
- {rule: node-without-bind, because: YUNIKORN-3374}
- {rule: unbound-pod-assumed, because: YUNIKORN-3374, sometimes: true}
