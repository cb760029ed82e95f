name: reload-drops-partition
description: A reload drops a partition that nothing uses. The scheduler deadlocks.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: batch}
  - name: spare
    queues:
    - {name: root}
nodes:
- {name: node, cpu: 2, memory: 64Gi}
steps:
- at: 3s
  reload:
    queues:
      partitions:
      - name: default
        queues:
        - name: root
          submitacl: '*'
          properties: {preemption.delay: 1s}
          queues:
          - {name: batch}
- at: 6s
  submit: {name: job, queue: root.batch, cpu: 1}
settle: 10s
expect:
- {rule: scheduler-hung, because: YUNIKORN-3410}
