name: order-by-share
description: >-
  With priority disabled, a fair leaf serves the application that has least, and goes by priority between equals.
queues:
  partitions:
  - name: default
    preemption: {enabled: false}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - name: a
        resources: {guaranteed: {vcore: 8}}
        properties: {application.sort.policy: fair, application.sort.priority: disabled}
nodes:
- {name: small, cpu: 2}
steps:
- at: 0s
  submit: {name: holder, app: old, queue: root.a, count: 2, cpu: 1}
- at: 4s
  submit: {name: old, queue: root.a, count: 3, cpu: 1}
- at: 5s
  submit: {name: low, queue: root.a, count: 3, cpu: 1}
- at: 6s
  submit: {name: high, queue: root.a, count: 3, cpu: 1, priority: 100}
- at: 7s
  submit: {name: last, queue: root.a, count: 3, cpu: 1, priority: 200}
- at: 12s
  addNodes: {name: large, cpu: 8}
settle: 10s
require: [waiting]
outcome:
- {pods: last-*, state: running}
- {pods: high-*, state: running}
- {pods: old-*, state: pending}
