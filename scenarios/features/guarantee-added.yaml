name: guarantee-added
description: A reload gives a waiting queue a guarantee, and it preempts.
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
  submit: {name: b, queue: root.b, count: 4, cpu: 1}
- at: 6s
  submit: {name: a, queue: root.a, cpu: 1}
- at: 12s
  reload:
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
settle: 10s
require: [preemption]
