name: placeholder-preempted
description: A Hard gang that is still reserving loses a placeholder to preemption, and starts without it.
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
  submit: {name: job, queue: root.b, count: 3, cpu: 2, gang: {minMember: 3, timeout: 25s, style: Hard}}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 2}
settle: 30s
require: [preemption]
expect:
- {rule: gang-started-partly, because: hard-gang-keeps-reserving}
