name: victim-released-before-its-mark
description: >-
  A preemptor has chosen its victim, and waits for the shim, which a slow bind holds up. Meanwhile the victim is deleted, and so
  is released just before it is marked. It is a race.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - {name: a}
      - {name: b, resources: {guaranteed: {vcore: 1}}, properties: {preemption.delay: 5s}}
nodes:
- {name: node, cpu: 1}
steps:
- at: 0s
  submit: {name: low, queue: root.a, cpu: 1}
- at: 0s
  submit: {name: high, queue: root.b, cpu: 1}
- after: {event: pod.bind, delay: 1s}
  delete: {pods: low-*}
faults:
- {point: pod.bind, effect: delay, delay: 5s, times: 1}
settle: 20s
expect:
- {rule: total-mismatch, because: mark-only-live-victims, sometimes: true}
- {rule: preempting-not-zero, because: mark-only-live-victims, sometimes: true}
