name: quota-stops-short
description: >-
  A reload lowers a max by less than one pod. Quota preemption takes no pod that large, and the queue stays over.
queues:
  partitions:
  - name: default
    preemption: {quotapreemptionenabled: true}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s, quota.preemption.delay: 3s}
      queues:
      - {name: batch, resources: {max: {vcore: 6}}}
nodes:
- {name: node, cpu: 8, memory: 64Gi}
steps:
- at: 0s
  submit: {name: one, queue: root.batch, cpu: 3}
- at: 0s
  submit: {name: two, queue: root.batch, cpu: 3}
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
          - {name: batch, resources: {max: {vcore: 5}}}
settle: 10s
expect:
- {rule: quota-not-enforced, because: quota-reaches-max}
