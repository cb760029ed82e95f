name: protected-pods-spared
description: >-
  An ask needs two of four pods. The driver and the pod that opted out are spared, although the latter is the newest.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: prod, resources: {guaranteed: {vcore: 2}}}
      - {name: batch}
nodes:
- {name: node, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: driver, app: job, queue: root.batch, cpu: 1}
- at: 3s
  submit: {name: worker, app: job, queue: root.batch, count: 2, cpu: 1}
- at: 6s
  submit: {name: notebook, app: job, queue: root.batch, cpu: 1, preemptible: false}
- at: 9s
  submit: {name: web, queue: root.prod, cpu: 2}
settle: 10s
require: [preemption]
