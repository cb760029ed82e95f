name: member-deleted-at-once
description: >-
  One pod of a Hard gang is deleted just after it is created. The others skip the reservation, and start in part.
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
- {name: node, count: 1, cpu: 1, memory: 64Gi}
steps:
- at: 0s
  submit: {name: job, queue: root.spark, count: 3, cpu: 1, gang: {minMember: 2, timeout: 10m, style: Hard}}
- at: 500ms
  delete: {pods: job-0}
settle: 10s
expect:
- {rule: gang-started-partly, because: reserve-despite-ended-member}
