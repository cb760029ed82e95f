name: gang-hard-timeout
description: A Hard gang that cannot fit is cleared away, and its members fail (YUNIKORN-582).
queues:
  partitions:
  - name: default
    queues:
    - name: root
      submitacl: '*'
      properties: {preemption.delay: 1s}
      queues:
      - {name: spark}
nodes:
- {name: node, count: 1, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.spark, count: 3, cpu: 2, gang: {minMember: 3, timeout: 10s, style: Hard}}
settle: 20s
require: [gang-failed]
