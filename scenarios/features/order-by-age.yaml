name: order-by-age
description: >-
  Nine applications wait for a node.
  With priority disabled, a FIFO leaf serves them by age, whatever their priorities.
queues:
  partitions:
  - name: default
    preemption: {enabled: false}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: a, properties: {application.sort.priority: disabled}}
nodes:
- {name: small, cpu: 500m}
steps:
- at: 0s
  submit: {name: job0, queue: root.a, cpu: 1}
- at: 1s
  submit: {name: job1, queue: root.a, cpu: 1, priority: 100}
- at: 2s
  submit: {name: job2, queue: root.a, cpu: 1}
- at: 3s
  submit: {name: job3, queue: root.a, cpu: 1, priority: 200}
- at: 4s
  submit: {name: job4, queue: root.a, cpu: 1, priority: 100}
- at: 5s
  submit: {name: job5, queue: root.a, cpu: 1}
- at: 6s
  submit: {name: job6, queue: root.a, cpu: 1, priority: 200}
- at: 7s
  submit: {name: job7, queue: root.a, cpu: 1}
- at: 8s
  submit: {name: job8, queue: root.a, cpu: 1, priority: 100}
- at: 13s
  addNodes: {name: large, cpu: 6}
settle: 10s
require: [waiting]
outcome:
- {pods: 'job[78]-0', state: pending}
- {pods: job*, state: running, count: 6}
