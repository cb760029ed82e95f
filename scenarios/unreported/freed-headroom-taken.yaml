name: freed-headroom-taken
description: >-
  The first victim's headroom goes to a waiting pod of its own queue. The ask that marked it waits for good.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: p
        resources: {max: {vcore: 4}}
        queues:
        - {name: a, resources: {guaranteed: {vcore: 2}}}
        - {name: b}
nodes:
- {name: node, count: 2, cpu: 8, memory: 64Gi}
steps:
- at: 0s
  submit: {name: slow, app: b, queue: root.p.b, cpu: 1, grace: 3s, preemptible: false}
- at: 0s
  submit: {name: keep, app: b, queue: root.p.b, count: 2, cpu: 1, priority: 200}
- at: 0s
  submit: {name: b, queue: root.p.b, cpu: 1}
- at: 5s
  submit: {name: next, app: b, queue: root.p.b, cpu: 1}
- at: 8s
  submit: {name: a, queue: root.p.a, cpu: 2}
settle: 10s
require: [eviction]
expect:
- {rule: preemptor-stuck, because: hold-freed-headroom}
