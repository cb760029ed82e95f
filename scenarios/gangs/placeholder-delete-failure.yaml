name: placeholder-delete-failure
description: The delete of a replaced placeholder fails once. Its member waits beside it for good.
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
  submit: {name: job, queue: root.spark, count: 2, cpu: 2, gang: {minMember: 2, timeout: 10m, style: Hard}}
faults:
- {point: pod.delete, pods: tg-*, times: 1}
settle: 10s
require: [gang-started]
expect:
- {rule: member-waits-beside-placeholder, because: YUNIKORN-3382}
