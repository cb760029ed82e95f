name: late-placeholder-never-times-out
description: >-
  A placeholder is placed once its application already runs. No timer starts, and it holds its room for good.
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
- {name: node, count: 1, cpu: 3, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.b, cpu: 2, gang: {minMember: 3, timeout: 15s, style: Soft}}
- at: 1s
  submit: {name: plain, app: job, queue: root.b, cpu: 500m, priority: 100}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 2}
- after: {event: pod.delete, delay: 4s}
  addNodes: {name: new, cpu: 4, memory: 64Gi}
settle: 25s
require: [preemption]
expect:
- {rule: placeholder-left-over, because: time-late-placeholders}
