name: quota-breaks-guarantee
description: >-
  A reload lowers a max of memory. The pod that is evicted for it takes the queue below its guarantee of CPU.
queues:
  partitions:
  - name: default
    preemption: {quotapreemptionenabled: true}
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s, quota.preemption.delay: 3s}
      queues:
      - {name: batch, resources: {guaranteed: {vcore: 2}, max: {vcore: 4, memory: 4Gi}}}
nodes:
- {name: node, cpu: 8, memory: 64Gi}
steps:
- at: 0s
  submit: {name: one, queue: root.batch, cpu: 1, memory: 2Gi}
- at: 0s
  submit: {name: two, queue: root.batch, cpu: 1, memory: 2Gi}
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
          - {name: batch, resources: {guaranteed: {vcore: 2}, max: {vcore: 4, memory: 2Gi}}}
settle: 10s
expect:
- {rule: victim-below-guarantee, because: quota-keeps-guarantees}
