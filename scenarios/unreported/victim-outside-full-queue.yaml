name: victim-outside-full-queue
description: The victims make room on the node, and the asker's parent stays at its max. They die for nothing.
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
        - {name: a, resources: {guaranteed: {vcore: 3}}}
        - {name: b}
nodes:
- {name: node, count: 1, cpu: 16, memory: 64Gi}
steps:
- at: 0s
  submit: {name: b, queue: root.p.b, count: 2, cpu: 1}
- at: 0s
  submit: {name: keep, queue: root.p.b, cpu: 2, priority: 200}
- at: 6s
  submit: {name: a, queue: root.p.a, cpu: 3}
settle: 10s
expect:
- {rule: too-few-victims, because: victims-must-suffice}
- {rule: preemptor-stuck, because: victims-must-suffice}
