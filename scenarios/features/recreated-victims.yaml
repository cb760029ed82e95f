name: recreated-victims
description: Victims come back from their controller and wait, while pods that finish make room for them.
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
  submit: {name: b, queue: root.b, count: 4, cpu: 1, recreate: true}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 1, duration: 5s}
settle: 20s
require: [preemption]
