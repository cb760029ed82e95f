name: gang-fits
description: Placeholders are placed, and the members take their places.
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
- {name: node, count: 2, cpu: 4, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.spark, count: 3, cpu: 2, gang: {minMember: 3, timeout: 60s, style: Hard}}
settle: 10s
require: [gang-started]
