name: quota-enforced
description: A reload halves a queue's max. Once the delay has passed, quota preemption brings the queue down to it.
queues:
  partitions:
  - name: default
    preemption: {quotapreemptionenabled: true}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s, quota.preemption.delay: 3s}
      queues:
      - {name: batch, resources: {guaranteed: {vcore: 1}, max: {vcore: 2}}}
nodes:
- {name: node, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: one, queue: root.batch, cpu: 1}
- at: 0s
  submit: {name: two, queue: root.batch, cpu: 1}
- at: 8s
  reload:
    queues:
      partitions:
      - name: default
        preemption: {quotapreemptionenabled: true}
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s, quota.preemption.delay: 3s}
          queues:
          - {name: batch, resources: {guaranteed: {vcore: 1}, max: {vcore: 1}}}
settle: 10s
require: [eviction]
