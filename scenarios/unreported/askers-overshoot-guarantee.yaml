name: askers-overshoot-guarantee
description: >-
  The user guide's first example. Two asks pass the gate on the same last CPU of guarantee, which gives 6 and 6 pods
  for the promised 7 and 5.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: p
        resources: {max: {vcore: 12}}
        queues:
        - {name: one, resources: {guaranteed: {vcore: 5}, max: {vcore: 10}}}
        - {name: two, resources: {guaranteed: {vcore: 5}, max: {vcore: 10}}}
nodes:
- {name: node, count: 2, cpu: 16, memory: 64Gi}
steps:
- at: 0s
  submit: {name: one, queue: root.p.one, count: 10, cpu: 1, grace: 1s}
- at: 6s
  submit: {name: two, queue: root.p.two, count: 10, cpu: 1}
settle: 10s
require: [preemption]
expect:
- {rule: asker-over-guarantee, because: count-waiting-askers}
