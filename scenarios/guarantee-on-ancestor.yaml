name: guarantee-on-ancestor
description: A guarantee on an ancestor alone allows preemption (YUNIKORN-1951).
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: low}
      - name: team
        resources: {guaranteed: {vcore: 2}}
        queues: [{name: high}]
nodes:
- {name: node, count: 2, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: low, queue: root.low, count: 8, cpu: 1}
- at: 6s
  submit: {name: high, queue: root.team.high, count: 2, cpu: 1, priority: 100}
settle: 20s
require: [preemption]
