name: first-max-not-enforced
description: A reload gives a queue its first max, below its usage. Quota preemption never starts.
queues:
  partitions:
  - name: default
    preemption: {quotapreemptionenabled: true}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s, quota.preemption.delay: 3s}
      queues:
      - {name: batch}
nodes:
- {name: node, cpu: 8, memory: 64Gi}
steps:
- at: 0s
  submit: {name: one, queue: root.batch, cpu: 1}
- at: 0s
  submit: {name: two, queue: root.batch, cpu: 1}
- at: 6s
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
          - {name: batch, resources: {max: {vcore: 1}}}
settle: 10s
expect:
- {rule: quota-not-enforced, because: quota-timer-follows-config}
