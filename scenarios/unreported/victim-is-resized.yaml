name: victim-is-resized
description: A victim is resized while it stops. preemptingResource was raised by its old size, and is lowered by its new one.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: low}
      - {name: high, resources: {guaranteed: {vcore: 4}}}
nodes:
- {name: node, cpu: 2, memory: 64Gi}
steps:
- at: 0s
  submit: {name: low, queue: root.low, cpu: 2, grace: 5s}
- at: 6s
  submit: {name: high, queue: root.high, cpu: 2}
- after: {event: pod.delete, delay: 1s}
  resize: {pods: low-0, cpu: 1}
expect:
- {rule: total-mismatch, because: resize-updates-preempting}
- {rule: preempting-not-zero, because: resize-updates-preempting}
