name: deleted-victim-adopted
description: >-
  A victim's node is deleted and created again while the shim waits on a call. The victim, which is gone, is put back on it.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: low}
      - {name: high, resources: {guaranteed: {vcore: 1}}}
nodes:
- {name: node, cpu: 1}
steps:
- at: 0s
  submit: {name: low, queue: root.low, cpu: 1}
- at: 10s
  submit: {name: high, queue: root.high, cpu: 1}
- after: {event: pod.delete, delay: 900ms}
  flap: {node: node-0, down: 1s}
faults:
- {point: pod.delete, effect: lost-reply, status: 429, retryAfter: 1s, times: 1}
- {point: pod.delete, delay: 1s, times: 1}
settle: 20s
expect:
- {rule: victim-not-released, because: adopt-only-live-orphans, sometimes: true}
- {rule: shim-cache-stale, because: adopt-only-live-orphans, sometimes: true}
- {rule: preemptor-stuck, because: adopt-only-live-orphans, sometimes: true}
