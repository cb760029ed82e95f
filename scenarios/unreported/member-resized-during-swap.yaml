name: member-resized-during-swap
description: A gang member is resized while it waits for its placeholder to go. The change is booked twice.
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
- {name: node, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: base, app: job, queue: root.low, cpu: 1, gang: {group: base}}
- at: 0s
  submit: {name: job, queue: root.low, cpu: 1, gang: {cpu: 2}}
- after: {event: pod.delete, pods: tg-job-g-0, delay: 1s}
  resize: {pods: job-0, cpu: 2}
faults:
- {point: pod.delete, pods: tg-job-g-0, effect: delay, delay: 3s}
expect:
- {rule: total-mismatch, because: resize-during-swap}
- {rule: usage-mismatch, because: resize-during-swap}
