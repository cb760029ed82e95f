name: quota-takes-driver
description: A reload lowers a queue's max by one pod. Quota preemption takes the application's driver first.
queues:
  partitions:
  - name: default
    preemption: {quotapreemptionenabled: true}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s, quota.preemption.delay: 2s}
      queues:
      - {name: a, resources: {max: {vcore: 3}}}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.a, count: 3, cpu: 1}
- at: 7s
  reload:
    queues:
      partitions:
      - name: default
        preemption: {quotapreemptionenabled: true}
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s, quota.preemption.delay: 2s}
          queues:
          - {name: a, resources: {max: {vcore: 2}}}
settle: 10s
require: [eviction]
expect:
- {rule: protected-victim-first, because: YUNIKORN-3445}
