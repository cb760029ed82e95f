name: second-partition-drops-limits
description: >-
  The default partition limits each user to one CPU. The config has a second partition, with no limits, and that ends them.
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      queues:
      - name: a
        limits:
        - {users: ['*'], maxresources: {vcore: 1}}
  - name: spare
    queues:
    - {name: root}
nodes:
- {name: node, cpu: 2}
steps:
- at: 0s
  submit: {name: job, queue: root.a, count: 2, cpu: 1}
expect:
- {rule: user-over-limit, because: limits-by-partition}
