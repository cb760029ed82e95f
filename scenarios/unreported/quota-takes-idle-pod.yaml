name: quota-takes-idle-pod
description: A reload lowers a queue's max of CPU. Quota preemption also takes a pod that requests 0 CPUs.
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
- at: 2s
  submit: {name: idle, queue: root.a, app: job, cpu: 0, memory: 1Gi}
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
- {rule: needless-victim, because: quota-skips-useless-victims}
- {rule: protected-victim-first, because: YUNIKORN-3445}
